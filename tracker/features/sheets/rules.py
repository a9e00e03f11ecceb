"""The GM writing on a sheet."""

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
    players_only: bool  # or followers, for a gauge that they have

    @property
    def is_the_partys(self) -> bool:
        return self.players_only


@stored_request("set_level")
@frozen
class SetLevel(SetField):
    """Of hit points."""


@stored_request("set_trait", version=2)
@frozen
class SetTrait(ForSeveral):
    trait: str
    value: int | None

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
    character, tally = state.characters[request.who], Tally(state)
    traits = {same(name, character.traits) or name: value for name, value in request.traits.items()}
    for trait, value in traits.items():
        yield from unless_in_the_book(state, trait, value)
        if value != character.traits.get(trait):
            yield TraitSet(character.id, trait, character.traits.get(trait), value)
    derived = maxima(state.ruleset, character.traits | traits)
    counting = {track.key for track in state.tracks} - character.numbers.keys()
    for key, value in (
        {k: n for k, n in derived.items() if k in counting} | request.numbers
    ).items():
        if key in state.ruleset.track_keys:
            yield from tally.write(character, key, value)
        elif value != character.numbers.get(key):
            yield FieldSet(character.id, key, character.numbers.get(key), value)
    yield from tally.settle()


@decides
def set_number(state: State, request: SetNumber, dice: Dice) -> Outcomes:
    if request.players_only and request.field not in ("xp", "effort"):
        characters = fed_among(state, request.who, gauge_of(state, request.field).key)
    else:
        characters = (players_among if request.players_only else those)(state, request.who)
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
    """`force` adds a trait that the sheet lacks; no value removes one."""
    tally = Tally(state)
    for character in those(state, request.who):
        trait = same(request.trait, character.traits)
        if trait is None and request.value is not None:
            yield AgainstSheets.NO_SUCH_TRAIT(character.id, trait=request.trait)
        if trait or request.value is not None:
            yield from _write(tally, character, trait or request.trait, request.value)
    yield from tally.settle()


@decides
def add_trait(state: State, request: AddTrait, dice: Dice) -> Outcomes:
    character, tally = state.characters[request.who], Tally(state)
    if known := same(request.trait, character.traits):
        yield AgainstSheets.ALREADY_KNOWN(character.id, trait=known)
    else:
        yield from _write(tally, character, request.trait, request.value)
        yield from tally.settle()


def _write(tally: Tally, character: Character, trait: str, value: int | None) -> Outcomes:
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
    allowed = game_of(state).values(state.ruleset, trait)
    if value not in allowed:
        ends = f"{allowed[0]}…{allowed[-1]}".replace("-", "−")
        listed = ends if allowed.step == 1 else ", ".join(map(str, allowed))
        yield AgainstSheets.OUT_OF_RANGE(trait=trait, value=value, allowed=listed)
