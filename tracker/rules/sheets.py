"""The GM writing on a sheet."""

from events import sheets
from replay.state import Character
from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules import vigueur
from tracker.rules.gauges import GAUGES
from tracker.rules.turn import Turn
from tracker.text import same

_PLAYERS_ONLY = (*GAUGES, "xp", "effort")


def check_value(turn: Turn, trait: str, value: int) -> None:
    allowed = turn.game.values(trait)
    if value not in allowed:
        ends = f"{words.number(allowed[0])}…{allowed[-1]}"
        listed = ends if allowed.step == 1 else ", ".join(map(str, allowed))
        turn.object("out_of_range", trait=trait, value=value, allowed=listed)


def set_field(turn: Turn, request: r.SetField) -> None:
    field, value = request.field, request.value
    for character in (turn.players if field in _PLAYERS_ONLY else turn.characters)(request.who):
        before = character.gauges.get(field, character.numbers.get(field))
        if field in vigueur.TRACKS:
            vigueur.write(turn, character, field, value)
        elif value != before:
            turn.emit(sheets.FieldSet(character.id, field, before, value))


def set_trait(turn: Turn, request: r.SetTrait) -> None:
    """`force` adds a trait that the sheet lacks; no value removes one."""
    for character in turn.characters(request.who):
        trait = same(request.trait, character.traits)
        if trait is None and request.value is None:
            continue
        if trait is None:
            turn.object("no_such_trait", character, trait=request.trait)
        write_trait(turn, character, trait or request.trait, request.value)


def write_trait(turn: Turn, character: Character, trait: str, value: int | None) -> None:
    profile = turn.game.profile
    if value is not None:
        check_value(turn, trait, value)
    elif trait in profile.characteristics:
        raise Refusal(
            _("{trait} is a characteristic, and can't be removed.", trait=trait),
            _("Give it a value instead."),
        )
    if value != character.traits.get(trait):
        turn.emit(sheets.TraitSet(character.id, trait, character.traits.get(trait), value))
        if value is not None:
            follow_maxima(turn, character, trait, value)


def follow_maxima(turn: Turn, character: Character, trait: str, value: int) -> None:
    """When a maximum rises, the current value rises by as much. When it falls, it only caps."""
    before = turn.game.derived(character.traits)
    for track, derived in turn.game.derived({**character.traits, trait: value}).items():
        maximum = character.numbers.get(f"{track}_max")
        if maximum is None:
            vigueur.resize(turn, character, track, derived, derived)
        elif change := derived - before.get(track, derived):
            after = max(1, maximum + change)
            current = min(after, character.numbers[track] + max(0, change))
            vigueur.resize(turn, character, track, after, current)
