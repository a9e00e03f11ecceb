"""What any rule needs to know of things, and the `Packs` class with which it moves them.

A pack is how many of each thing a holder has. A holder is a character or the stock, which is what
the party holds in common. A follower (a porter, a mule) may also have a stash, which the players
don't know of. Weights are in thousandths, and a capacity is in whole units.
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

_SLIP = 0.75  # how alike two words must be for one to be taken for a slip


class AgainstThings(Code):
    """The reasons for which a line that moves things is refused, or needs `force`."""

    NEAR_MISS = "near_miss"
    NOT_ENOUGH = "not_enough_supply"
    NOT_CARRIED = "not_carried"
    TOO_MANY_KINDS = "too_many_kinds"
    TOO_MANY = "too_many_of_one"


def known_thing(state: State, name: str) -> str | None:
    """Return the campaign's own spelling, if it knows that thing. A plural is the same thing."""
    if name in state.things:
        return name
    staples = state.ruleset.staples  # the game's own supplies: the key of each, by its spellings
    found = same_or_plural(name, [*state.things, *staples])
    if found in state.things:
        return found
    return staples.get(found or "")


def unless_a_slip(new: str, known: list[str]) -> Outcomes:
    """Object to a new name that comes close to a known one, since it is more likely a slip."""
    close = near(new, known, _SLIP) or fitting(new, known)
    if close:
        yield AgainstThings.NEAR_MISS(text=new, supply=close[0])


def whole_name(typed: str, known: list[str]) -> str:
    """Return the known name that `typed` is the singular or the start of, or else `typed`.

    It must be the start of just one, and not look like a slip for any.
    """
    if not same(typed, known):
        plural = same(f"{typed}s", known)
        if plural:
            return plural
    begun = fitting(typed, known)
    if len(begun) == 1 and not near(typed, known, _SLIP):
        return begun[0]
    return typed


def load_of(state: State, items: Mapping[str, int]) -> int:
    """Return the weight of all those things."""
    return sum(
        count * state.things[name].weight for name, count in items.items() if name in state.things
    )


def overload(load: int, capacity: int) -> int:
    """Return the penalty for that load: 1 above capacity, 2 above twice capacity, and so on.

    With no capacity, there is no penalty.
    """
    if not capacity:
        return 0
    return max(0, load - 1) // (capacity * WEIGHT_UNIT)


def all_held(character: Character) -> dict[str, int]:
    """Count all of a character's things, with any stash."""
    return dict(Counter(character.items) + Counter(character.stash))


def armour_of(state: State, character: Character) -> tuple[int, str]:
    """Return a character's best armour, and the thing that gives it: "" if their sheet does."""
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
    """A working copy of everyone's things, as one line moves them. End with `settle`.

    Its methods yield the line's events and objections, and leave the state alone. The party's
    things are always public, even when the cause is not. An NPC's never are. A follower has both: a
    line that is `in_secret` moves only their stash, and any other takes from it last.
    """

    def __init__(self, state: State, in_secret: bool = False) -> None:
        self.state = state
        self._in_secret = in_secret
        self._stashes: dict[Id, dict[str, int]] = {}  # by holder, copied when first needed
        self._moved: dict[Id, dict[str, int]] = {}  # by holder: each pack that has changed
        self._new: list[str] = []  # the things that this line is the first to name

    def called(self, name: str) -> str:
        """Return the spelling under which that thing is counted."""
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
        return self._moved.get(holder, self.state.pack(holder)).get(thing, 0)

    def _stash(self, holder: Id) -> dict[str, int]:
        character = self.state.characters.get(CharacterId(holder))
        return self._stashes.setdefault(holder, dict(character.stash) if character else {})

    def _is_a_follower(self, holder: Id) -> bool:
        return any(self.state.characters[who].follower for who in characters_among(holder))

    def unless_held(self, holder: Id, thing: str, count: int = 1) -> Outcomes:
        """Object, unless the holder has that many."""
        left = self.held(holder, thing)
        if count <= left:
            return
        if self.state.is_stock(holder):
            yield AgainstThings.NOT_ENOUGH(None, supply=thing, needed=count, left=left)
        elif left:
            yield AgainstThings.NOT_ENOUGH(
                CharacterId(holder), supply=thing, needed=count, left=left
            )
        else:
            yield AgainstThings.NOT_CARRIED(CharacterId(holder), supply=thing)

    def take(self, holder: Id, thing: str, count: int) -> Outcomes:
        """Take that many from the holder. If there are too few, object, and take what there is."""
        yield from self.unless_held(holder, thing, count)
        yield from self.add(holder, thing, -min(count, self.held(holder, thing)))

    def add(self, holder: Id, thing: str, count: int) -> Outcomes:
        """Add that many to the holder's pack. A negative count takes some away."""
        if self._is_a_follower(holder):
            if self._in_secret:
                stash_change = count
            else:  # the stash makes up for what the open pack lacks
                stash_change = min(0, count + self._in_the_open(holder, thing))
            yield from self._add_to_stash(CharacterId(holder), thing, stash_change)
            count -= stash_change
        if not count:
            return
        pack = self._moved.setdefault(holder, dict(self.state.pack(holder)))
        before = pack.get(thing)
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
        if before + count < 0:  # it would take from the open pack, which the players see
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
        """Yield a character's new load, if it has changed and they have a capacity.

        One who carries a share of the stock has no such event: see `burden.py`.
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
    """Return what a thing now is, in the form of the event that would say so."""
    thing = state.things.get(name, Thing())
    restores = tuple(
        gauge.key for gauge in state.ruleset.gauges if name in state.menus.get(gauge.key, ())
    )
    return ThingDescribed(name, restores, thing.weight, thing.impact, thing.armour)
