"""Vigueur and Vigueur Mentale: Impact, healing, and being out."""

from events import harm
from events.frame import RuleChanged
from events.sheets import FieldSet, MaximumChanged
from replay.state import Character
from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.turn import Turn

TRACKS = ("vigueur", "mental")


def half_rounded_up(value: int) -> int:
    return (value + 1) // 2


def impact_after_sauvegarde(impact: int, successes: int, difficulty: int) -> int:
    """All of the difficulty reached, no Impact; half of it, half the Impact; less, all of it."""
    if successes >= difficulty:
        return 0
    return half_rounded_up(impact) if successes >= half_rounded_up(difficulty) else impact


def level(turn: Turn, character: Character, track: str) -> int:
    """What a character has left, counting what this line has done so far."""
    if track not in character.numbers:
        raise Refusal(
            _("{name} has no {track}.", name=character.name, track=words.term(track)),
            _("`set {name} {field} 6` gives some.", name=character.name, field=track),
        )
    return turn.levels.get((character.id, track), character.numbers[track])


def take(
    turn: Turn,
    character: Character,
    impact: int,
    track: str = "vigueur",
    cause: str = "",
    roll: int | None = None,
) -> None:
    """A player character's loss is public, even when its cause is not."""
    before = level(turn, character, track)
    after = turn.levels[character.id, track] = max(0, before - impact)
    if after != before:
        event = harm.ImpactTaken(character.id, track, impact, before, after, cause, roll)
        turn.emit(event, secret=turn.secret and not character.player)


def regain(
    turn: Turn, character: Character, amount: int, track: str = "vigueur", by_effort: bool = False
) -> None:
    before = level(turn, character, track)
    after = min(character.numbers[f"{track}_max"], before + amount)
    turn.levels[character.id, track] = after
    if after != before:
        event = harm.VigueurRegained(character.id, track, before, after, by_effort)
        turn.emit(event, secret=turn.secret and not character.player)


def hit(turn: Turn, request: r.Hit) -> None:
    _check_track(turn, request.track)
    for character in turn.living(request.who, turn.characters(request.who)):
        take(turn, character, request.amount, request.track, request.cause)


def heal(turn: Turn, request: r.Heal) -> None:
    _check_track(turn, request.track)
    for character in turn.living(request.who, turn.characters(request.who)):
        regain(turn, character, request.amount, request.track)


def write(turn: Turn, character: Character, track: str, value: int) -> None:
    """`set`: above the maximum it raises the maximum too, which for a player takes `force`."""
    _check_track(turn, track)
    maximum = character.numbers.get(f"{track}_max")
    if character.player and maximum is not None and value > maximum:
        turn.object("above_maximum", character, maximum=maximum, term=track)
    if maximum is None or value > maximum:
        resize(turn, character, track, max(1, value), value)
    elif value != character.numbers[track]:
        turn.levels[character.id, track] = value
        turn.emit(FieldSet(character.id, track, character.numbers[track], value))


def resize(turn: Turn, character: Character, track: str, maximum: int, current: int) -> None:
    turn.levels[character.id, track] = current
    before = character.numbers.get(f"{track}_max")
    turn.emit(MaximumChanged(character.id, track, before, maximum, current))


def settle_who_is_out(turn: Turn) -> None:
    """Once all the harm is done: out at 0 Vigueur, or at 0 Vigueur Mentale if that is on."""
    touched, mental = dict.fromkeys(who for who, _track in turn.levels), turn.state.settings.mental
    if turn.events and isinstance(rule := turn.events[0], RuleChanged) and rule.rule == "mental":
        touched, mental = dict.fromkeys(turn.state.characters), str(rule.after)
    touched |= {event.who: None for event in turn.events if isinstance(event, harm.Stabilised)}
    tracks = TRACKS if mental == "on" else TRACKS[:1]
    for character in map(turn.character, touched):
        out = 0 in (turn.levels.get((character.id, t), character.numbers.get(t)) for t in tracks)
        revived = any(isinstance(e, harm.Stabilised) and e.who == character.id for e in turn.events)
        if out != character.out and (revived or not character.dead):
            event = (harm.WentOut if out else harm.CameRound)(character.id)
            turn.emit(event, secret=turn.secret and not character.player)


def _check_track(turn: Turn, track: str) -> None:
    if track == "mental" and turn.state.settings.mental == "off":
        turn.object("mental_off")
