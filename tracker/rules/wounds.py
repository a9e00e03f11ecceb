"""Wounds, conditions, and the road from dying to dead. They come from Catchaluk."""

from events import harm
from events.rolls import DebtIncurred, DebtSettled
from replay.state import Character, Condition, Wound
from tracker.rules import requests as r
from tracker.rules.secrecy import as_secret_as
from tracker.rules.turn import Turn
from tracker.text import fold, same

SEVERITIES = ("light", "serious")


def wound(turn: Turn, request: r.Wound) -> None:
    for character in turn.characters(request.who):
        for others in range(request.count):
            inflict(turn, character, request.severity, request.text, others)


def inflict(turn: Turn, character: Character, severity: str, text: str, others: int = 0) -> None:
    """From the second serious wound on, each one owes a test. This line gave `others` before it."""
    turn.emit(harm.Wounded(character.id, turn.entry, severity, text))
    earlier = character.wounds_of("serious")
    borne, tested = len(earlier) + others + 1, turn.state.settings.penalties != "off"
    if severity == "serious" and borne > 1 and tested and not character.dead:
        # A test that only a secret wound explains would give that wound away.
        secret = turn.secret or (not others and all(wound.secret for wound in earlier))
        turn.emit(DebtIncurred(character.id, turn.entry, "endure", borne), secret=secret)


def treat(turn: Turn, request: r.Treat) -> None:
    """A light wound is gone `healing` after it was first treated."""
    characters = turn.characters(request.who)
    called = _called(turn, characters, request.text) if request.text else None
    heals_at = turn.state.clock + turn.state.settings.healing
    for character in characters:
        for wound in character.wounds_of("light"):
            meant = called in (None, fold(wound.text)) and (wound.secret or not turn.secret)
            if meant and wound.heals_at is None:
                treated = harm.WoundTreated(character.id, wound.id, wound.text, heals_at)
                turn.emit(treated, secret=wound.secret)


def cure(turn: Turn, request: r.Cure) -> None:
    """Remove one wound or condition from each character: the oldest that the players know of."""
    characters = turn.characters(request.who)
    called = "" if request.severity else _called(turn, characters, request.text)
    for character in characters:
        meant: list[Wound | Condition] = []
        if request.severity:
            meant += character.wounds_of(request.severity)
        elif called:
            meant += [wound for wound in character.wounds if fold(wound.text) == called]
            meant += [c for c in character.conditions if fold(c.name) == called]
        if meant:
            _remove(turn, character, min(meant, key=lambda ill: ill.secret != turn.secret))


def _remove(turn: Turn, character: Character, ill: Wound | Condition) -> None:
    secret, now = as_secret_as(turn, ill.secret), turn.state.clock
    if isinstance(ill, Condition):
        turn.emit(harm.ConditionEnded(character.id, ill.id, ill.name, now), secret=secret)
        return
    turn.emit(harm.WoundHealed(character.id, ill.id, ill.severity, ill.text, now), secret=secret)
    _waive_tests(turn, character, ill.id)


def _called(turn: Turn, characters: list[Character], text: str) -> str:
    """The wound or condition of that name, folded."""
    names = [wound.text for character in characters for wound in character.wounds]
    names += [condition.name for character in characters for condition in character.conditions]
    if characters and not same(text, names):
        turn.object("no_such_wound", characters[0], text=text)
    return fold(text)


def afflict(turn: Turn, request: r.Afflict) -> None:
    """A condition given again replaces itself. A secret one leaves a public one in place."""
    now = turn.state.clock
    ends_at = None if request.minutes is None else now + request.minutes
    for character in turn.characters(request.who):
        for old in character.conditions:
            if fold(old.name) == fold(request.name) and (old.secret or not turn.secret):
                turn.emit(
                    harm.ConditionEnded(character.id, old.id, old.name, now), secret=old.secret
                )
        turn.emit(
            harm.ConditionBegan(character.id, turn.entry, request.name, request.modifier, ends_at)
        )


def leave_dying(turn: Turn, character: Character, roll: int) -> None:
    known_already = character.dying and (turn.secret or not character.dying_in_secret)
    if not (character.dead or known_already):
        turn.emit(harm.FellDying(character.id, roll))


def stabilise(turn: Turn, request: r.Stabilise) -> None:
    """Forced, it also brings back the dead."""
    for character in turn.characters(request.who):
        if character.dead:
            turn.object("dead", character)
        if character.dying or (character.dead and turn.force):
            secret = as_secret_as(turn, character.dying_in_secret)
            turn.emit(harm.Stabilised(character.id), secret=secret)


def kill(turn: Turn, request: r.Kill) -> None:
    for character in turn.characters(request.who):
        if not character.dead:
            turn.emit(harm.Died(character.id))
            _waive_tests(turn, character)


def _waive_tests(turn: Turn, character: Character, wound: int | None = None) -> None:
    """No test is owed for a wound that is gone, nor by the dead."""
    for debt in turn.state.debts:
        if (debt.who, debt.what) == (character.id, "endure") and wound in (None, debt.id):
            turn.emit(DebtSettled(character.id, debt.id, debt.what), secret=debt.secret)
            if wound:  # its twin still owes one
                return
