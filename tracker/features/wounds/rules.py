"""Wounds, conditions, and the road from dying to dead.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it.

A wound is light or serious. Serious ones make a character owe a test of endurance, which is kept as
a debt until it is rolled. One who fails it is dying. `Follows` makes the events after it as secret
as their cause.

`Openly` marks an event that does not take its line's secrecy. A character's `footing_seen` is what
the players believe of them: out, dying or dead.

`@falls_due` functions give the events that passing time brings, `@weighs_on_a_roll` functions give
a roll's modifiers, and `@reacts` functions add what follows another feature's event.

`those` gives the characters that a line is for. `bare` strips case and accents, and `same` finds a
name whatever its case and accents.
"""

from collections.abc import Callable, Iterator
from itertools import islice, product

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
from tracker.features.wounds.scales import SEVERITIES
from tracker.text import same


class AgainstWounds(Code):
    NO_SUCH_WOUND = "no_such_wound"
    NO_ROUNDS = "no_rounds"


@stored_request("wound", version=2)
@frozen
class GiveWound(ForSeveral):
    severity: Severity
    text: str  # its description, which is also its name
    count: int = 1

    secrecy = Secrecy.OF_ANYONE


@stored_request("treat", version=2)
@frozen
class Treat(ForSeveral):
    text: str  # the name of one wound; empty for all their light ones
    using: str = ""  # a thing that each patient uses up

    secrecy = Secrecy.AS_ITS_CAUSE
    aimed_at = (WoundTreated,)  # the line's purpose: a correction that loses this event is flagged


@stored_request("cure", version=2)
@frozen
class Cure(ForSeveral):
    """Remove a wound of that `severity`, or else the wound or condition that `text` names."""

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
        for already_given in range(request.count):
            yield from inflict(state, wound, already_given)


def inflict(state: State, wound: Wounded, already_given: int = 0) -> Outcomes:
    """Yield that wound, and the test that is owed for each serious one from the second on.

    `already_given` counts this line's earlier wounds, which the state does not have yet. It is 2
    for the last wound of an `x3`.
    """
    yield wound
    character = state.characters[wound.who]
    earlier = character.wounds_of("serious")
    borne = len(earlier) + already_given + 1  # their serious wounds, counting this one
    if wound.severity != "serious" or borne == 1 or character.dead:
        return
    if state.is_on("penalties") and game_of(state).has_tests:
        # A test that only a secret wound explains would give that wound away.
        is_secret = not already_given and all(other.secret for other in earlier)
        yield DebtIncurred(character.id, wound.wound, "endure", borne, secret=is_secret)


@decides
def treat(state: State, request: Treat, dice: Dice) -> Outcomes:
    """Start light wounds healing. Each is gone one `healing` period after it is first treated."""
    characters = those(state, request.who)
    heals_at = state.clock + state.period("healing")
    yield from _object_if_no_such_ill(characters, request.text)
    to_treat = _wounds_to_treat(characters, request)
    for character, wound in to_treat:
        yield Follows(wound.secret)
        yield WoundTreated(character.id, wound.id, wound.text, heals_at)
    packs = Packs(state)
    if request.using:
        for patient in dict.fromkeys(character.id for character, _wound in to_treat):
            yield from use_up(packs, patient, request.using)
    yield from packs.settle()


def _wounds_to_treat(characters: list[Character], request: Treat) -> list[tuple[Character, Wound]]:
    """List the untreated light wounds that the line means.

    A secret line treats only the secret ones, if there are any.
    """
    name = bare(request.text)
    untreated = []
    for character in characters:
        for wound in character.wounds_of("light"):
            if wound.heals_at is None and (not name or name == bare(wound.text)):
                untreated.append((character, wound))
    if not request.secret:
        return untreated
    hidden = [(character, wound) for character, wound in untreated if wound.secret]
    return hidden or untreated


@decides
def cure(state: State, request: Cure, dice: Dice) -> Outcomes:
    """Remove one wound or condition from each character."""
    characters = those(state, request.who)
    yield from _object_if_no_such_ill(characters, request.text)
    for character in characters:
        ill = _ill_to_cure(character, request)
        if ill is None:
            continue
        yield Follows(ill.secret)
        if isinstance(ill, Condition):
            yield ConditionEnded(character.id, ill.id, ill.name, state.clock)
        else:
            yield WoundHealed(character.id, ill.id, ill.severity, ill.text, state.clock)
            # Waive only one test: wounds given by one line share an id, and only one is cured.
            yield from islice(_tests_waived(state, character, ill.id), 1)


def _ill_to_cure(character: Character, request: Cure) -> Wound | Condition | None:
    """Find the oldest wound or condition that the line may mean.

    A secret line prefers a secret one, and a public line a public one.
    """
    name = bare(request.text)
    meant: list[Wound | Condition] = []
    if request.severity:
        meant += character.wounds_of(request.severity)
    elif name:
        meant += [wound for wound in character.wounds if bare(wound.text) == name]
        meant += [condition for condition in character.conditions if bare(condition.name) == name]
    for ill in meant:
        if ill.secret == request.secret:
            return ill
    return meant[0] if meant else None


def _object_if_no_such_ill(characters: list[Character], text: str) -> Outcomes:
    """Object if `text` names no wound or condition of theirs."""
    ills = [wound.text for character in characters for wound in character.wounds]
    ills += [condition.name for character in characters for condition in character.conditions]
    if text and characters and not same(text, ills):
        yield AgainstWounds.NO_SUCH_WOUND(characters[0].id, text=text)


def ending(state: State, is_over: Callable[[Condition], bool]) -> Iterator[Event]:
    """End, now, every condition that `is_over`."""
    for character in state.characters.values():
        for condition in filter(is_over, character.conditions):
            yield _ended(character, condition, at=state.clock)


def _ended(character: Character, condition: Condition, at: int) -> ConditionEnded:
    return ConditionEnded(character.id, condition.id, condition.name, at, secret=condition.secret)


@reacts
def ending_with_the_scene(state: State, event: SceneStarted) -> Outcomes:
    return ending(state, lambda condition: condition.for_the_scene)


def leave_dying(character: Character, rolled: Rolled) -> Outcomes:
    """Make a character dying, after a failed test.

    If they were already dying in secret, a public test says it again, so that the players learn it.
    """
    if character.dead:
        return
    is_news_to_the_players = not rolled.secret and "dying" not in character.footing_seen
    if not character.dying or is_news_to_the_players:
        yield FellDying(character.id, rolled.roll)


@decides
def stabilise(state: State, request: Stabilise, dice: Dice) -> Outcomes:
    """Save the dying. Forced, it also brings back the dead."""
    characters = those(state, request.who)
    yield from unless_dead(characters)
    saved = [c for c in characters if c.dying or (c.dead and request.force)]
    for character in saved:
        # If the players never saw them fall, they don't see them saved either.
        yield Follows(secret=character.state not in character.footing_seen)
        yield Stabilised(character.id)
    ids = [character.id for character in saved]
    yield from Tally(state).settle(ids, revived=ids)


@decides
def kill(state: State, request: Kill, dice: Dice) -> Outcomes:
    for character in those(state, request.who):
        if not character.dead:
            yield Died(character.id)
            yield from _tests_waived(state, character)


def _tests_waived(state: State, character: Character, wound: EntryId | None = None) -> Outcomes:
    """Cancel the tests that they owe for a wound that is gone or, with no `wound`, all of them."""
    for debt in state.debts:
        is_their_test = debt.who == character.id and debt.what == "endure"
        if is_their_test and (wound is None or debt.id == wound):
            yield Openly(DebtSettled(character.id, debt.id, debt.what, secret=debt.secret))


@weighs_on_a_roll
def wound_penalties(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    """One modifier for each severity. Secret wounds are counted apart, so that they stay so."""
    if not penalised:
        return
    for severity, secret in product(SEVERITIES, (False, True)):
        alike = [wound for wound in character.wounds_of(severity) if wound.secret == secret]
        if alike:
            yield game_of(state).wound_term(severity, len(alike), secret)


@weighs_on_a_roll
def condition_modifiers(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    """The modifier of each condition that weighs on all rolls, or on those of this nature."""
    for condition in character.conditions:
        if condition.modifier and condition.nature in (None, nature):
            yield Modifier("condition", condition.modifier, condition.name, condition.secret)


@falls_due
def healing_and_ending(state: State, end: int) -> Iterator[Event]:
    """The wounds that heal and the conditions that end, as time passes to that minute."""
    for character in state.characters.values():
        for wound in character.wounds:
            if wound.heals_at is not None and wound.heals_at <= end and not character.dead:
                at = max(wound.heals_at, state.clock)
                yield WoundHealed(
                    character.id, wound.id, wound.severity, wound.text, at, secret=wound.secret
                )
        for condition in character.conditions:
            if condition.ends_at is not None and condition.ends_at <= end:
                yield _ended(character, condition, at=condition.ends_at)


@falls_due
def left_dying(state: State, end: int) -> Iterator[Event]:
    """Remind the GM of each character who is still dying as time passes."""
    for character in state.characters.values():
        if character.dying:
            yield StillDying(character.id, end, secret="dying" not in character.footing_seen)
