"""Journeys that a GM waits for at the table."""

import random
from itertools import product
from statistics import median

from measuring import heading, played, row, seconds
from workload import Workload

from events.routes import Named
from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.features.routes.ways import Aim, way_to
from tracker.games.rulesets import beginning

ROUNDS = 15
CARAVAN = (
    "follower Porter x20 capacity 20", "follower Mule x5 capacity 80 eats 2 drinks 3",
    "item rations weight 0.5", "item water weight 1", "stock rations 9000 water 9000 cacao 900",
    "routine use cacao 20 20h", "session",
)  # fmt: skip


def answered(door, line):
    """The median, in milliseconds. Whatever the line plays is taken back."""
    times = []
    for _ in range(ROUNDS):
        head = door.campaign.last.head
        times.append(seconds(played, door, line))
        if door.campaign.last.head != head:
            played(door, "undo")
    return f"{median(times) * 1000:.0f}"


def crowded_map(door, side):
    """A square of places, each with a route to the next one across and down."""
    chance = random.Random(1)
    with door.campaign.writing():
        for x, y in product(range(side), repeat=2):
            for other in [f"P{x + 1}x{y}"] * (x + 1 < side) + [f"P{x}x{y + 1}"] * (y + 1 < side):
                played(door, f'force route "P{x}x{y}" to "{other}" {chance.randint(30, 90)}m')
        played(door, 'place "P0x0"')


def way_table(folder, side):
    yield from heading(f"from corner to corner of {side * side:,} places", "median, ms")
    create(folder / "map.db", beginning("s33", "en"))
    with Campaign.open(folder / "map.db") as campaign:
        door = Door(campaign, tool_dice(1))
        for line in (*Workload().set_up(), "stock rations 9000 water 9000"):
            played(door, line)
        crowded_map(door, side)
        state, far = campaign.state, f"P{side - 1}x{side - 1}"
        aim = Aim((Named(state.topic_ids[far.lower()], far),))
        found = median(seconds(way_to, state, aim) for _ in range(ROUNDS))
        yield row("finding the way", f"{found * 1000:.0f}")
        for line in (f"travel to {far}", f"forecast to {far}"):
            yield row(f"`{line.removesuffix(far)}…`, the whole answer", answered(door, line))


def expedition_table(folder):
    yield from heading("six characters, twenty porters and five mules", "median, ms")
    create(folder / "caravan.db", beginning("s33", "en"))
    with Campaign.open(folder / "caravan.db") as campaign:
        door = Door(campaign, tool_dice(1))
        for line in (*Workload().set_up(), *CARAVAN):
            played(door, line)
        for line in ("travel 30d", "forecast 30d"):
            yield row(f"`{line}`", answered(door, line))
