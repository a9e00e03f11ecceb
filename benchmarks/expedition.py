"""Journeys that a GM waits for at the table."""

from statistics import median

from measuring import heading, played, row, seconds
from workload import Workload

from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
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


def expedition_table(folder):
    yield from heading("six characters, twenty porters and five mules", "median, ms")
    create(folder / "caravan.db", beginning("s33", "en"))
    with Campaign.open(folder / "caravan.db") as campaign:
        door = Door(campaign, tool_dice(1))
        for line in (*Workload().set_up(), *CARAVAN):
            played(door, line)
        for line in ("travel 30d", "forecast 30d"):
            yield row(f"`{line}`", answered(door, line))
