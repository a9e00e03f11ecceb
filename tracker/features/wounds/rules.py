"""Wounds, conditions, and the road from dying to dead."""

from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import get_args

from attrs import frozen

from events.base import Event
from events.dice import Modifier
from events.frame import SceneStarted
from events.ids import EntryId
from events.rolls import DebtIncurred, DebtSettled, Rolled
from events.ruleset import Nature
from events.wounds import (
    ConditionEnded,
    Died,
    FellDying,
    Severity,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.spelling import bare
from replay.state import Character, State
from replay.wounds import Condition, Wound
from tracker.engine.outcome import Code, Dice, Follows, Openly, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Secrecy, stored_request
from tracker.features.crowd import those, unless_dead
from tracker.features.game import game_of
from tracker.features.gear.packs import Packs
from tracker.features.gear.rules import use_up
from tracker.features.hooks import falls_due, reacts, weighs_on_a_roll
from tracker.features.vigueur.rules import Tally
from tracker.text import same

WHOLE_FIGHT = 1_000_000  # rounds, which no fight lasts
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class AgainstWounds(Code):
    NO_SUCH_WOUND = "no_such_wound"
    NO_ROUNDS = "no_rounds"


@stored_request("wound", version=2)
@frozen
class GiveWound(ForSeveral):
    severity: Severity
    text: str
    count: int = 1

    secrecy = Secrecy.OF_ANYONE


@stored_request("treat", version=2)
@frozen
class Treat(ForSeveral):
    text: str
    using: str = ""  # a thing that each patient uses up

    secrecy = Secrecy.AS_ITS_CAUSE
    aimed_at = (WoundTreated,)


@stored_request("cure", version=2)
@frozen
class Cure(ForSeveral):
    severity: Severity | None
    text: str

    secrecy = Secrecy.AS_ITS_CAUSE
    aimed_at = (WoundHealed, ConditionEnded)


@stored_request("stabilise", version=2)
@frozen
class Stabilise(ForSeveral):
    secrecy = Secrecy.AS_ITS_CAUSE
    aimed_at = (Stabilised,)


@stored_request("kill", version=2)
@frozen
class Kill(ForSeveral):
    secrecy = Secrecy.OF_NPCS


@decides
def give_wound(state: State, request: GiveWound, dice: Dice) -> Outcomes:
    for character in those(state, request.who):
        wound = Wounded(character.id, request.entry, request.severity, request.text)
        for twins in range(request.count):
            yield from inflict(state, wound, twins)


def inflict(state: State, wound: Wounded, twins: int = 0) -> Outcomes:
    """From the second serious wound on, each one owes a test. This line gave `twins` before it."""
    yield wound
    character = state.characters[wound.who]
    earlier = character.wounds_of("serious")
    borne = len(earlier) + twins + 1
    if (
        wound.severity == "serious"
        and borne > 1
        and state.is_on("penalties")
        and game_of(state).has_tests
        and not character.dead
    ):
        # A test that only a secret wound explains would give that wound away.
        tells = not twins and all(other.secret for other in earlier)
        yield DebtIncurred(character.id, wound.wound, "endure", borne, secret=tells)


@decides
def treat(state: State, request: Treat, dice: Dice) -> Outcomes:
    """A light wound is gone `healing` after it was first treated."""
    characters, heals_at = those(state, request.who), state.clock + state.period("healing")
    yield from _unless_there(characters, request.text)
    open_wounds = [
        (character, wound)
        for character in characters
        for wound in character.wounds_of("light")
        if wound.heals_at is None and bare(request.text) in ("", bare(wound.text))
    ]
    hidden = [pair for pair in open_wounds if pair[1].secret and request.secret]
    for character, wound in hidden or open_wounds:
        yield Follows(wound.secret)
        yield WoundTreated(character.id, wound.id, wound.text, heals_at)
    packs = Packs(state)
    for patient in dict.fromkeys(character.id for character, _wound in hidden or open_wounds):
        yield from use_up(packs, patient, request.using) if request.using else ()
    yield from packs.settle()


@decides
def cure(state: State, request: Cure, dice: Dice) -> Outcomes:
    """Remove one wound or condition from each character: the oldest that the players know of."""
    characters, called = those(state, request.who), bare(request.text)
    yield from _unless_there(characters, request.text)
    for character in characters:
        meant: list[Wound | Condition] = []
        if request.severity:
            meant += character.wounds_of(request.severity)
        elif called:
            meant += [wound for wound in character.wounds if bare(wound.text) == called]
            meant += [ill for ill in character.conditions if bare(ill.name) == called]
        if not meant:
            continue
        ill = min(meant, key=lambda ill: ill.secret != request.secret)
        yield Follows(ill.secret)
        if isinstance(ill, Condition):
            yield ConditionEnded(character.id, ill.id, ill.name, state.clock)
        else:
            yield WoundHealed(character.id, ill.id, ill.severity, ill.text, state.clock)
            yield from islice(_tests_waived(state, character, ill.id), 1)  # its twin still owes one


def _unless_there(characters: list[Character], text: str) -> Outcomes:
    ills = [wound.text for character in characters for wound in character.wounds]
    ills += [condition.name for character in characters for condition in character.conditions]
    if text and characters and not same(text, ills):
        yield AgainstWounds.NO_SUCH_WOUND(characters[0].id, text=text)


def ending(state: State, is_over: Callable[[Condition], bool]) -> Iterator[Event]:
    for character in state.characters.values():
        for c in filter(is_over, character.conditions):
            yield ConditionEnded(character.id, c.id, c.name, state.clock, secret=c.secret)


@reacts
def ending_with_the_scene(state: State, event: SceneStarted) -> Outcomes:
    return ending(state, lambda condition: condition.for_the_scene)


def leave_dying(character: Character, rolled: Rolled) -> Outcomes:
    """After a failed test. One that is public tells of a dying that was secret."""
    is_known = character.dying and (rolled.secret or "dying" in character.footing_seen)
    if not (character.dead or is_known):
        yield FellDying(character.id, rolled.roll)


@decides
def stabilise(state: State, request: Stabilise, dice: Dice) -> Outcomes:
    """Forced, it also brings back the dead."""
    characters = those(state, request.who)
    yield from unless_dead(characters)
    saved = [c for c in characters if c.dying or (c.dead and request.force)]
    for character in saved:
        yield Follows(character.state not in character.footing_seen)
        yield Stabilised(character.id)
    yield from Tally(state).settle(ids := [character.id for character in saved], revived=ids)


@decides
def kill(state: State, request: Kill, dice: Dice) -> Outcomes:
    for character in those(state, request.who):
        if not character.dead:
            yield Died(character.id)
            yield from _tests_waived(state, character)


def _tests_waived(state: State, character: Character, wound: EntryId | None = None) -> Outcomes:
    """No test is owed for a wound that is gone, nor by the dead."""
    for debt in state.debts:
        if (debt.who, debt.what) == (character.id, "endure") and wound in (None, debt.id):
            yield Openly(DebtSettled(character.id, debt.id, debt.what, secret=debt.secret))


@weighs_on_a_roll
def wound_penalties(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    for severity, secret in product(SEVERITIES if penalised else (), (False, True)):
        if count := sum(wound.secret == secret for wound in character.wounds_of(severity)):
            yield game_of(state).wound_term(severity, count, secret)


@weighs_on_a_roll
def condition_modifiers(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    for condition in character.conditions:
        if condition.modifier and condition.nature in (None, nature):
            yield Modifier("condition", condition.modifier, condition.name, condition.secret)


@falls_due
def healing_and_ending(state: State, end: int) -> Iterator[Event]:
    for character in state.characters.values():
        for w in character.wounds:
            if w.heals_at is not None and w.heals_at <= end and not character.dead:
                at = max(w.heals_at, state.clock)
                yield WoundHealed(character.id, w.id, w.severity, w.text, at, secret=w.secret)
        for c in character.conditions:
            if c.ends_at is not None and c.ends_at <= end:
                yield ConditionEnded(character.id, c.id, c.name, c.ends_at, secret=c.secret)


@falls_due
def left_dying(state: State, end: int) -> Iterator[Event]:
    for character in state.characters.values():
        if character.dying:
            yield StillDying(character.id, end, secret="dying" not in character.footing_seen)
