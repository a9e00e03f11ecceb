"""The GM writing traits and numbers on a character's sheet.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it.

A track is a kind of hit points. A `Tally` keeps count of them through one line, and its `settle`
yields what follows, such as someone falling.

A request with `is_play = False` only sets things up, and starts no session.

`those` gives the characters that a line is for. `same` finds a name whatever its case and accents.
"""

from attrs import frozen

from events.sheets import FieldSet, TraitSet
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, ForSeveral, Secrecy, stored_request
from tracker.features.crowd import fed_among, players_among, those
from tracker.features.game import game_of, gauge_of
from tracker.features.vigueur.rules import Tally, maxima
from tracker.text import same


class AgainstSheets(Code):
    OUT_OF_RANGE = "out_of_range"
    NO_SUCH_TRAIT = "no_such_trait"
    ALREADY_KNOWN = "already_known"
    CHARACTERISTIC = "characteristic"


@frozen
class SetField(ForSeveral):
    field: str
    value: int

    secrecy = Secrecy.OF_NPCS
    is_play = False


@stored_request("set_number")
@frozen
class SetNumber(SetField):
    """`set`, for a gauge such as hunger, or for any other number but hit points."""

    players_only: bool  # NPCs lack this number, except followers if it is a gauge

    @property
    def is_the_partys(self) -> bool:
        return self.players_only


@stored_request("set_level")
@frozen
class SetLevel(SetField):
    """`set`, for hit points."""


@stored_request("set_trait", version=2)
@frozen
class SetTrait(ForSeveral):
    trait: str
    value: int | None  # None removes the trait
    secrecy = Secrecy.OF_NPCS
    is_play = False


@stored_request("add_trait")
@frozen
class AddTrait(ForOne):
    trait: str
    value: int

    secrecy = Secrecy.OF_NPCS
    is_play = False


@stored_request("fill_sheet")
@frozen
class FillSheet(ForOne):
    """Several numbers at once, for an NPC who came into the story without them."""

    traits: dict[str, int]
    numbers: dict[str, int]

    secrecy = Secrecy.OF_NPCS
    is_play = False


@decides
def fill_sheet(state: State, request: FillSheet, dice: Dice) -> Outcomes:
    """Write those traits and numbers.

    Hit points that the NPC lacks are worked out from the traits.
    """
    character = state.characters[request.who]
    tally = Tally(state)
    traits = {same(name, character.traits) or name: value for name, value in request.traits.items()}
    for trait, value in traits.items():
        yield from unless_in_the_book(state, trait, value)
        if value != character.traits.get(trait):
            yield TraitSet(character.id, trait, character.traits.get(trait), value)

    lacking = {track.key for track in state.tracks} - character.numbers.keys()
    from_traits = maxima(state.ruleset, character.traits | traits)
    # Hit points start at their maximum. Any that the line gives come before those worked out.
    derived = {key: value for key, value in from_traits.items() if key in lacking}
    numbers = derived | request.numbers
    for key, value in numbers.items():
        if key in state.ruleset.track_keys:
            yield from tally.write(character, key, value)
        elif value != character.numbers.get(key):
            yield FieldSet(character.id, key, character.numbers.get(key), value)
    yield from tally.settle()


@decides
def set_number(state: State, request: SetNumber, dice: Dice) -> Outcomes:
    """Write a number on the sheet of each character named who can have it."""
    if not request.players_only:
        characters = those(state, request.who)
    elif request.field in ("xp", "effort"):  # which not even a follower has
        characters = players_among(state, request.who)
    else:  # a gauge, which a follower may have too
        characters = fed_among(state, request.who, gauge_of(state, request.field).key)
    for character in characters:
        before = character.gauges.get(request.field, character.numbers.get(request.field))
        if request.value != before:
            yield FieldSet(character.id, request.field, before, request.value)


@decides
def set_level(state: State, request: SetLevel, dice: Dice) -> Outcomes:
    tally = Tally(state)
    for character in those(state, request.who):
        yield from tally.write(character, request.field, request.value)
    yield from tally.settle()


@decides
def set_trait(state: State, request: SetTrait, dice: Dice) -> Outcomes:
    """Change a trait or, with no value, remove it. Only `force` adds one that the sheet lacks."""
    tally = Tally(state)
    for character in those(state, request.who):
        trait = same(request.trait, character.traits)
        if trait is None:
            if request.value is None:  # there is nothing to remove
                continue
            yield AgainstSheets.NO_SUCH_TRAIT(character.id, trait=request.trait)
        yield from _write_trait(tally, character, trait or request.trait, request.value)
    yield from tally.settle()


@decides
def add_trait(state: State, request: AddTrait, dice: Dice) -> Outcomes:
    character = state.characters[request.who]
    tally = Tally(state)
    if known := same(request.trait, character.traits):
        yield AgainstSheets.ALREADY_KNOWN(character.id, trait=known)
    else:
        yield from _write_trait(tally, character, request.trait, request.value)
        yield from tally.settle()


def _write_trait(tally: Tally, character: Character, trait: str, value: int | None) -> Outcomes:
    """Write one trait, or remove it if `value` is None. Hit points that depend on it follow."""
    state = tally.state
    if value is not None:
        yield from unless_in_the_book(state, trait, value)
    elif trait in game_of(state).characteristics(state.ruleset):
        raise Impossible(AgainstSheets.CHARACTERISTIC(trait=trait))
    if value != character.traits.get(trait):
        yield TraitSet(character.id, trait, character.traits.get(trait), value)
        if value is not None:
            yield from tally.follow_trait(character, trait, value)


def unless_in_the_book(state: State, trait: str, value: int) -> Outcomes:
    """Object to a value that the game's rulebook does not allow for that trait."""
    allowed = game_of(state).values(state.ruleset, trait)
    if value in allowed:
        return
    if allowed.step == 1:
        listed = f"{allowed[0]}…{allowed[-1]}".replace("-", "−")  # a true minus sign
    else:
        listed = ", ".join(map(str, allowed))
    yield AgainstSheets.OUT_OF_RANGE(trait=trait, value=value, allowed=listed)
