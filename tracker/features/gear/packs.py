"""Helpers for any rule that deals with carried things, and `Packs`, which moves them.

A pack maps each thing to its count: {"rope": 1, "arrows": 20}. A holder is whoever has a pack: a
character, or the stock, which is what the party holds in common. A follower (a porter, a mule) may
also have a stash: a second pack, which the players don't know of.

A load is the weight that a character carries, in thousandths. Their capacity is what they can carry
with no penalty, in whole units.

A rule yields `Outcomes`: events, and objections. A function named `unless_…` yields an objection if
its check fails, which refuses the line unless the GM types `force`. Raising `Impossible` always
refuses it. An event wrapped in `Openly` is seen by the players even if its line is secret.
"""

from collections import Counter
from collections.abc import Mapping

import attrs

from events.base import CharacterEvent
from events.followers import StashChanged
from events.gear import (
    WEIGHT_UNIT,
    HoldingChanged,
    LoadChanged,
    ThingDescribed,
    ThingNamed,
)
from events.ids import CharacterId, Id, characters_among
from events.survival import Stocked
from replay.gear import Thing
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import (
    AgainstAnyLine,
    Code,
    Impossible,
    Openly,
    Outcome,
    Outcomes,
)
from tracker.plurals import same_or_plural
from tracker.text import fitting, near, same

_TYPO_LIKENESS = 0.75  # from 0 to 1: how alike two names must be for one to be taken for a typo


class AgainstThings(Code):
    """The reasons for which a line that moves things is refused, or needs `force`."""

    NEAR_MISS = "near_miss"
    NOT_ENOUGH = "not_enough_supply"
    NOT_CARRIED = "not_carried"
    TOO_MANY_KINDS = "too_many_kinds"
    TOO_MANY = "too_many_of_one"


def known_thing(state: State, name: str) -> str | None:
    """Return the campaign's own name for a thing, or None if the thing is new to it.

    Case, accents and plurals don't matter, so `Arrow` finds "arrows".
    """
    if name in state.things:
        return name
    # The game's own supplies may be typed in either language. This maps each spelling to its key.
    staples = state.ruleset.staples
    found = same_or_plural(name, [*state.things, *staples])
    if found in state.things:
        return found
    return staples.get(found or "")


def unless_a_slip(new: str, known: list[str]) -> Outcomes:
    """Object to a new name that looks like a known one mistyped (`near`) or cut short (`fitting`).

    Otherwise `arows` would silently become a second kind of arrows.
    """
    likely_meant = near(new, known, _TYPO_LIKENESS) or fitting(new, known)
    if likely_meant:
        yield AgainstThings.NEAR_MISS(text=new, supply=likely_meant[0])


def whole_name(typed: str, known: list[str]) -> str:
    """Complete a name: `ration` gives "rations", and `tor` gives "torches".

    `typed` is returned as it is if it begins no known name, begins several, or could be a typo.
    """
    # Try the plural first, so that `ration` is completed even if it begins other names too.
    is_whole_already = same(typed, known)  # but for case and accents
    if not is_whole_already:
        plural = same(f"{typed}s", known)
        if plural:
            return plural
    names_begun = fitting(typed, known)
    if len(names_begun) == 1 and not near(typed, known, _TYPO_LIKENESS):
        return names_begun[0]
    return typed


def load_of(state: State, items: Mapping[str, int]) -> int:
    """Return the weight of all those things."""
    return sum(
        count * state.things[name].weight for name, count in items.items() if name in state.things
    )


def overload(load: int, capacity: int) -> int:
    """Return the points of penalty for a load.

    With a capacity of 10, a load of up to 10 costs nothing, up to 20 costs 1, up to 30 costs 2, and
    so on. With no capacity, there is no penalty.
    """
    if not capacity:
        return 0
    just_under_the_load = max(0, load - 1)  # so that a load of exactly the capacity costs nothing
    return just_under_the_load // (capacity * WEIGHT_UNIT)


def all_held(character: Character) -> dict[str, int]:
    """Count all of a character's things, with any stash."""
    return dict(Counter(character.items) + Counter(character.stash))


def armour_of(state: State, character: Character) -> tuple[int, str]:
    """Return a character's best armour value, and the name of the thing that gives it.

    The name is "" if no thing does better than the armour number on their sheet.
    """
    best = character.numbers.get("armour", 0)
    given_by = ""
    for name in (*character.items, *character.stash):
        armour = state.things[name].armour or 0
        if armour > best:
            best = armour
            given_by = name
    return best, given_by


def impact_with(state: State, weapon: str) -> int | None:
    """Return a weapon's Impact (its damage), if the campaign knows it and `item` has given one."""
    name = known_thing(state, weapon) if weapon else None
    return state.things[name].impact if name in state.things else None


class Packs:
    """A working copy of everyone's packs, which a rule changes as it works out one typed line.

    The methods yield events and objections, and never change the state. A rule calls `add` and
    `take` as often as it needs, and then `settle`, to report the new loads.

    A change to the party's things is always public, and a change to an NPC's is always secret. For
    a follower, a line that is `in_secret` changes only the stash. Any other line changes the open
    pack, and takes from the stash only what the open pack lacks.
    """

    def __init__(self, state: State, in_secret: bool = False) -> None:
        self.state = state
        self._in_secret = in_secret
        self._stashes: dict[Id, dict[str, int]] = {}  # by holder, copied when first needed
        self._moved: dict[Id, dict[str, int]] = {}  # by holder: each pack that has changed
        self._new: list[str] = []  # the things that this line is the first to name

    def called(self, name: str) -> str:
        """Return the name under which a thing is counted, even one that is new in this line."""
        return known_thing(self.state, name) or same_or_plural(name, self._new) or name

    def introduce(self, name: str) -> Outcomes:
        """Make a thing known to the campaign, if this line is the first to name it."""
        if known_thing(self.state, name) or same_or_plural(name, self._new):
            return
        if len(self.state.things) + len(self._new) >= limits.THINGS:
            raise Impossible(AgainstThings.TOO_MANY_KINDS(n=limits.THINGS))
        yield from unless_a_slip(name, [*self.state.things, *self.state.ruleset.staples])
        self._new.append(name)
        yield ThingNamed(name)

    def held(self, holder: Id, thing: str) -> int:
        """Count that thing in the holder's pack and stash, as they now stand."""
        return self._in_the_open(holder, thing) + self._stash(holder).get(thing, 0)

    def _in_the_open(self, holder: Id, thing: str) -> int:
        """Count that thing in the holder's pack alone, without the stash."""
        return self._moved.get(holder, self.state.pack(holder)).get(thing, 0)

    def _stash(self, holder: Id) -> dict[str, int]:
        """Return the working copy of a holder's stash. It is empty for the stock."""
        character = self.state.characters.get(CharacterId(holder))
        return self._stashes.setdefault(holder, dict(character.stash) if character else {})

    def _is_a_follower(self, holder: Id) -> bool:
        characters = characters_among(holder)  # the holder, or nobody if it is the stock
        return any(self.state.characters[who].follower for who in characters)

    def unless_held(self, holder: Id, thing: str, count: int = 1) -> Outcomes:
        """Object, unless the holder has that many."""
        left = self.held(holder, thing)
        if count <= left:
            return
        if self.state.is_stock(holder):
            yield AgainstThings.NOT_ENOUGH(supply=thing, needed=count, left=left)
        elif left:
            yield AgainstThings.NOT_ENOUGH(
                CharacterId(holder), supply=thing, needed=count, left=left
            )
        else:
            yield AgainstThings.NOT_CARRIED(CharacterId(holder), supply=thing)

    def take(self, holder: Id, thing: str, count: int) -> Outcomes:
        """Take that many from the holder. If there are too few, object, and take what there is."""
        yield from self.unless_held(holder, thing, count)
        taken = min(count, self.held(holder, thing))
        yield from self.add(holder, thing, -taken)

    def add(self, holder: Id, thing: str, count: int) -> Outcomes:
        """Add that many to the holder's pack. A negative count takes some away."""
        stash_change = 0
        if self._is_a_follower(holder):
            stash_change = self._change_to_the_stash(holder, thing, count)
            yield from self._add_to_stash(CharacterId(holder), thing, stash_change)
        open_change = count - stash_change
        if open_change:
            yield from self._add_in_the_open(holder, thing, open_change)

    def _change_to_the_stash(self, follower: Id, thing: str, count: int) -> int:
        """Return how much of a change to a follower's things falls on their stash.

        If a public line takes 5 (a `count` of -5) and the open pack has 3, that is -2.
        """
        if self._in_secret:
            return count
        left_in_the_open = self._in_the_open(follower, thing) + count
        return left_in_the_open if left_in_the_open < 0 else 0

    def _add_in_the_open(self, holder: Id, thing: str, count: int) -> Outcomes:
        pack = self._moved.setdefault(holder, dict(self.state.pack(holder)))
        before = pack.get(thing)  # None if the pack does not list it, which `Stocked` records
        after = (before or 0) + count
        pack[thing] = after
        if after > limits.NUMBER and count > 0:
            raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
        if self.state.is_stock(holder):
            yield Openly(Stocked(thing, before, after))
        else:
            yield self._public_if_ours(
                HoldingChanged(CharacterId(holder), thing, before or 0, after)
            )

    def _add_to_stash(self, who: CharacterId, thing: str, count: int) -> Outcomes:
        before = self._stash(who).get(thing, 0)
        # If the stash is short, the rest would come from the open pack, which can't be hidden.
        if before + count < 0:
            raise Impossible(AgainstAnyLine.NOT_CONCEALABLE())
        if before + count > limits.NUMBER:
            raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
        if count:
            self._stash(who)[thing] = before + count
            yield StashChanged(who, thing, before, before + count, secret=True)

    def settle(self) -> Outcomes:
        """Yield the new load of each character whose pack has changed."""
        for who in characters_among(*self._moved):
            load = load_of(self.state, self._moved[who])
            yield from self.weighed(self.state.characters[who], load)

    def weighed(self, character: Character, load: int) -> Outcomes:
        """Yield the event for a character's new load, if it has changed and they have a capacity.

        With `rule burden on`, those who travel and eat with the party (`is_fed`) also carry a share
        of the stock. Their loads are then worked out from the state, in `burden.py`, and get no
        event.
        """
        before = load_of(self.state, character.items)
        capacity = character.numbers.get("capacity")
        has_a_share = self.state.is_on("burden") and self.state.is_fed(character.id)
        if capacity and load != before and not has_a_share:
            yield self._public_if_ours(LoadChanged(character.id, before, load, capacity))

    def _public_if_ours(self, event: CharacterEvent) -> Outcome:
        """Mark the event as public if it is about one of the party, and else as secret."""
        if self.state.is_ours(event.who):
            return Openly(event)
        return attrs.evolve(event, secret=True)


def description(state: State, name: str) -> ThingDescribed:
    """Return all that is known of a thing, in the form of the event that describes one.

    `restores` lists the gauges, such as hunger, whose meals may use the thing.
    """
    thing = state.things.get(name, Thing())
    restores = tuple(
        gauge.key for gauge in state.ruleset.gauges if name in state.menus.get(gauge.key, ())
    )
    return ThingDescribed(name, restores, thing.weight, thing.impact, thing.armour)
