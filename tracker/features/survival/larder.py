"""What there is to eat and drink, and in which order it goes."""

from collections.abc import Sequence
from typing import NamedTuple

from events.ids import CharacterId
from events.ruleset import Gauge
from replay.state import State


class Portion(NamedTuple):
    supply: str | None
    used: int
    left: int
    own: bool


def menu_of(state: State, gauge: Gauge) -> list[str]:
    """What its meals take, of all that the party has ever had. With nothing, they are free.

    Other foods go in the order in which they became food, and the gauge's own supply last.
    """
    others = (name for name in state.menus.get(gauge.key, ()) if name != gauge.supply_key)
    things = state.things
    return [
        name for name in (*others, gauge.supply_key) if name in things and things[name].was_ours
    ]


class Larder:
    """A working copy of the stock and of each member's pack."""

    def __init__(self, state: State) -> None:
        self.stock = dict(state.band.stock)
        self._packs = {who: dict(state.pack(who)) for who in state.band.members}

    def in_stock(self, menu: Sequence[str]) -> int:
        return sum(self.stock.get(name, 0) for name in menu)

    def carried(self, who: CharacterId, menu: Sequence[str]) -> int:
        pack = self._packs[who]
        return sum(pack.get(name, 0) for name in menu) if pack else 0

    def serve(self, who: CharacterId, menu: Sequence[str], points: int) -> list[Portion]:
        """Their own before the party's. One unit is one point, and there may be too few."""
        portions = []
        for pack in (self._packs[who], self.stock):
            for name in menu:
                if used := min(points, pack.get(name, 0)):
                    pack[name], points = pack[name] - used, points - used
                    portions.append(Portion(name, used, pack[name], pack is not self.stock))
        return portions
