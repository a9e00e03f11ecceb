"""A long Système 33 campaign for six, as lines that a GM would type."""

import random
from collections.abc import Iterator
from pathlib import Path

from measuring import played

from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games.rulesets import beginning

PARTY = ("Itzili", "Yaotl", "Nenetl", "Coyotl", "Xochitl", "Tenoch")
TRAITS = ("phy+lance", "phy+survie", "esp+survie", "esp", "pre")
PLACES = ("The ford", "Salt flats", "The old temple", "Lakeside")
NOTE = "The track climbs through the cloud forest, and something keeps pace in the canopy."
WEATHER = Path(__file__).with_name("weather.md").absolute()


class Workload:
    """Sessions of five scenes: rolls, fights, gear, meals, a night, journeys, undos and a fix."""

    def __init__(self) -> None:
        self.entries = 0

    def set_up(self) -> Iterator[str]:
        """The first session is the only one to speak of the hermit, and his obsidian mirror."""
        sheet = "phy 3 esp 2 pre 1 Lance 2 Survie 2 impact 2 capacity 12"
        yield from self._entries(
            *(f"pc {name} {sheet}" for name in PARTY),
            *("item spear weight 2 impact 2", "give all spear", f'import "{WEATHER}"'),
            *("routine draw weather 6h", "session The beginning", "npc Hermit: He keeps bees."),
            *("note The hermit shows an obsidian mirror.", "hit tenoch 1", "dismiss hermit"),
        )

    def session(self, seed: int) -> Iterator[str]:
        chance = random.Random(seed)
        yield from self._entries(
            "session On through the jungle", "stock rations 200 water 200", "quest Salt: Go on."
        )
        for scene in range(5):
            yield from self._entries("scene A clearing")
            yield from self._exploring(chance)
            if scene in (1, 3):
                yield from self._fight(chance)
            elif scene == 2:
                yield from self._entries("eat all 3", "drink all 3", "sleep all except tenoch 8h")
            else:
                yield from self._entries("travel 1d 6h", f"place {chance.choice(PLACES)}")
        yield from self._entries(f"hit {PARTY[0]} 1 a fall")
        slip = self.entries
        yield from self._exploring(chance, effort=False)
        yield f"fix {slip} hit {PARTY[1]} 1 a fall"
        yield from self._entries(
            *("give yaotl 3 arrows", "lose yaotl 3 arrows", "about Salt flats: They glitter."),
            *("secret note The guide lies.", "heal all 20", "xp all 1", "end"),
        )

    def _exploring(self, chance: random.Random, effort: bool = True) -> Iterator[str]:
        yield from self._entries(f"note {NOTE}")
        for turn in range(6):
            who = chance.choice(PARTY)
            roll = f"{who} {chance.choice(TRAITS)} vs {chance.randint(1, 3)}"
            yield from self._entries(f"ask {roll}") if turn == 0 else ()
            yield from self._entries(f"roll {roll}" + ": find the way" * (turn % 2))
        if effort:
            yield from self._entries(f"effort {who}", f"consequence {who} The rope frays.")
        yield from self._entries("wait 2h", f"hit {who} 3")
        yield "undo"

    def _fight(self, chance: random.Random) -> Iterator[str]:
        yield from self._entries("npc Jaguar pool 4 vigueur 30 impact 2", "fight all jaguar")
        for who in PARTY:
            price = ' dilemme "a torn cloak"' if chance.random() < 0.2 else ""
            yield from self._entries(f"attack {who} phy+lance vs jaguar with spear{price}", "next")
        yield from self._entries(
            f"wound {who} light bite", f"treat {who}", "fight end", "dismiss jaguar"
        )

    def _entries(self, *lines: str) -> Iterator[str]:
        for line in lines:
            self.entries += 1
            yield line


def build(path, size):
    """Play sessions until the story holds about `size` events. Every size ends on the same one."""
    create(path, beginning("s33", "en"))
    workload = Workload()
    with Campaign.open(path) as campaign, campaign.writing():
        door = Door(campaign, tool_dice(0))
        for line in workload.set_up():
            played(door, line)
        events = seed = 0
        while events < size:
            start, seed = campaign.story.length, seed + 1
            last = events + 1.5 * events / max(1, seed - 1) >= size
            door.dice = tool_dice(0 if last else seed)
            for line in workload.session(0 if last else seed):
                played(door, line)
            events += sum(k.last_event - k.first_event + 1 for k in campaign.story.links(start + 1))
            if last:
                break
