"""What there is to eat and drink, and in which order it goes.

A gauge is a number such as hunger, which a meal restores: each point takes one unit of a supply.
The stock is what a band (a group that travels together) holds in common, and a pack is what one
character carries. Followers are the porters and beasts who travel with the player characters.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from events.base import CharacterEvent, Event
from events.followers import FollowersFared
from events.ids import STOCK, CharacterId, Id
from events.routes import Refilled
from events.ruleset import Gauge
from events.supplies import MealGiven, SupplyUsed
from events.survival import MealTaken
from replay.bands import Band, Pack
from replay.state import State

# One change of a gauge: who, the gauge's key, its level before and after, and the minute.
# It is a plain tuple because a long journey makes a great many.
GaugeStep = tuple[CharacterId, str, int, int, int]


def menu_of(state: State, gauge: Gauge) -> list[str]:
    """List the things that a gauge's meals take, of all that the party has ever had.

    Other foods go in the order in which they became food, and the gauge's own supply last.
    If the list is empty, its meals are free.
    """
    others = (name for name in state.menus.get(gauge.key, ()) if name != gauge.supply_key)
    things = state.things
    return [
        name for name in (*others, gauge.supply_key) if name in things and things[name].was_ours
    ]


class Taken(NamedTuple):
    """Some of a thing, that a meal or the band's daily routine has used."""

    holder: Id  # a character, or the stock
    thing: str
    used: int  # negative for a refill
    left: int  # how many that holder still has
    at: int  # the minute
    gauge: str  # the gauge that the meal restored; empty if it was no meal


def all_taken(events: Iterable[Event]) -> Iterator[Taken]:
    """Yield each use or refill of a supply among those events, in one common form."""
    for event in events:
        if isinstance(event, MealTaken) and event.supply:
            holder = event.who if event.own else STOCK
            yield Taken(holder, event.supply, event.used, event.left, event.at, gauge=event.gauge)
        elif isinstance(event, SupplyUsed):
            holder = event.who
            yield Taken(holder, event.supply, event.used, event.left, event.at, gauge=event.gauge)
        elif isinstance(event, Refilled):
            gained = event.after - (event.before or 0)
            yield Taken(STOCK, event.supply, used=-gained, left=event.after, at=event.at, gauge="")


def moved_by(event: CharacterEvent | FollowersFared) -> tuple[CharacterId, ...]:
    """Return those whose gauge the event moves. One event may stand for many followers."""
    return event.crowd if isinstance(event, FollowersFared) else (event.who,)


def sources_here(state: State) -> Collection[str]:
    """Return the supplies that are free where the band stands, as water is at a well."""
    place = state.band.is_at
    return state.topics[place].sources if place else ()


def full_measures(band: Band, sources: Iterable[str]) -> Pack:
    """Return how much of each supply makes a full stock, as the GM set it with `fill`.

    `sources` are the supplies that are free at a place. If the GM set no amount for one of those,
    it is the most that was ever stocked.
    """
    most_ever = {name: band.most[name] for name in sources if band.most.get(name)}
    return most_ever | band.measures


def free_meal(who: CharacterId, gauge: str, before: int, after: int, at: int) -> MealGiven:
    """Return a player character's meal that takes nothing, as water does at a well."""
    return MealGiven(who, gauge, before, after, at, supply=None, used=0, left=0, is_free=True)


class Larder:
    """A working copy of the stock and of each member's pack.

    A meal takes the eater's own food, then the stock, then what the living followers carry.
    """

    def __init__(self, state: State) -> None:
        self.stock = dict(state.band.stock)
        self._packs = {who: dict(state.pack(who)) for who in state.band.members}
        self._shared: dict[Id, Pack] = {STOCK: self.stock}
        for follower in state.followers:
            if follower.items:
                self._shared[follower.id] = self._packs[follower.id]

    def shared(self, menu: Sequence[str]) -> int:
        """Count those things in the stock and in the followers' packs."""
        return sum(pack.get(name, 0) for pack in self._shared.values() for name in menu)

    def carried(self, who: CharacterId, menu: Sequence[str]) -> int:
        """Count those things in a player character's own pack."""
        pack = self._packs[who]
        return sum(pack.get(name, 0) for name in menu) if pack else 0

    def serve(
        self, who: CharacterId, gauge: str, level: int, points: int, menu: Sequence[str], at: int
    ) -> list[MealTaken | SupplyUsed]:
        """Raise a player character's gauge from `level` by that many points, and return the events.

        Each point takes one unit. If there are too few, the meal ends early.

        `menu` lists the things that the meal may take, in order, and `at` is the minute.
        """
        served: list[MealTaken | SupplyUsed] = []
        for pack in (self._packs[who], self.stock):
            for name in menu:
                used = min(points, pack.get(name, 0))
                if not used:
                    continue
                pack[name] -= used
                meal = MealTaken(
                    who,
                    gauge,
                    before=level,
                    after=level + used,
                    at=at,
                    supply=name,
                    used=used,
                    left=pack[name],
                    own=pack is not self.stock,
                )
                served.append(meal)
                points -= used
                level += used
        if not points:
            return served
        # The rest comes from the followers' packs, which have events of their own.
        if drawn := self.draw(menu, points, at, gauge):
            after = level + sum(each.used for each in drawn)
            served.append(MealGiven(who, gauge, level, after, at, supply=None, used=0, left=0))
            served += drawn
        return served

    def draw(self, menu: Sequence[str], units: int, at: int, gauge: str = "") -> list[SupplyUsed]:
        """Take that many units from all that is shared, or as many as there are."""
        drawn = []
        for holder, pack in self._shared.items():
            for name in menu:
                if used := min(units, pack.get(name, 0)):
                    pack[name] -= used
                    units -= used
                    drawn.append(SupplyUsed(holder, name, used, pack[name], at=at, gauge=gauge))
        return drawn


def covered_by(needs: dict[CharacterId, int], left: int) -> dict[CharacterId, int]:
    """Keep the followers whose needs `left` units can cover, serving them in their order."""
    covered = {}
    for who, units in needs.items():
        if units <= left:
            covered[who] = units
            left -= units
    return covered


def together(steps: Iterable[GaugeStep]) -> Iterator[FollowersFared]:
    """Turn followers' steps into events, with one for all those who fared alike."""
    crowds = defaultdict(list)
    for who, gauge, before, after, at in steps:
        crowds[gauge, before, after, at].append(who)
    for (gauge, before, after, at), crowd in crowds.items():
        yield FollowersFared(tuple(crowd), gauge, before, after, at)
