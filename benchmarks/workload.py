"""A long Système 33 campaign for six, as lines that a GM would type."""

import random
from collections.abc import Iterator

PARTY = ("Itzili", "Yaotl", "Nenetl", "Coyotl", "Xochitl", "Tenoch")
TRAITS = ("phy+lance", "phy+survie", "esp+survie", "esp", "pre")
NOTE = "The track climbs through the cloud forest, and something keeps pace in the canopy."


class Workload:
    """Sessions of five scenes: rolls, a fight, meals, a night, a journey, undos and a fix."""

    def __init__(self) -> None:
        self.entries = 0

    def set_up(self) -> Iterator[str]:
        for name in PARTY:
            yield self._entry(f"pc {name} phy 3 esp 2 pre 1 Lance 2 Survie 2 impact 2")
        yield self._entry("routine eat 7h 13h 20h")
        yield self._entry("routine drink 7h 13h 20h")
        yield self._entry("routine sleep 22h-6h")

    def session(self, seed: int) -> Iterator[str]:
        chance = random.Random(seed)
        yield self._entry("session On through the jungle")
        yield self._entry("stock rations 200 water 200")
        for scene in range(5):
            yield self._entry("scene A clearing")
            yield from self._exploring(chance)
            if scene in (1, 3):
                yield from self._fight(chance)
            elif scene == 2:
                yield from map(
                    self._entry, ("eat all 3", "drink all 3", "sleep all except tenoch 8h")
                )
            else:
                yield self._entry("travel 1d 6h")
        yield self._entry(f"hit {PARTY[0]} 1 a fall")
        slip = self.entries
        yield from self._exploring(chance, effort=False)
        yield f"fix {slip} hit {PARTY[1]} 1 a fall"
        yield from map(self._entry, ("heal all 20", "xp all 1", "end"))

    def _exploring(self, chance: random.Random, effort: bool = True) -> Iterator[str]:
        yield self._entry(f"note {NOTE}")
        for _ in range(6):
            who = chance.choice(PARTY)
            yield self._entry(f"roll {who} {chance.choice(TRAITS)} vs {chance.randint(1, 3)}")
        if effort:
            yield from map(self._entry, (f"effort {who}", f"consequence {who} The rope frays."))
        yield from map(self._entry, ("wait 2h", f"hit {who} 3"))
        yield "undo"

    def _fight(self, chance: random.Random) -> Iterator[str]:
        yield self._entry("npc Jaguar pool 4 vigueur 30 impact 2")
        for who in PARTY:
            price = ' dilemme "a torn cloak"' if chance.random() < 0.2 else ""
            yield self._entry(f"attack {who} phy+lance vs jaguar{price}")
        yield from map(self._entry, (f"wound {who} light bite", f"treat {who}", "dismiss jaguar"))

    def _entry(self, line: str) -> str:
        self.entries += 1
        return line
