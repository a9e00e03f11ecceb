"""Giving a condition, such as a poison, and how one worsens or eases as time passes.

A condition has a modifier, which is added to rolls. It may have a course: the modifier then moves
by 1 each period, down to a limit if it worsens, or toward 0 if it eases.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. `@falls_due` functions give the events
that passing time brings.

`those` gives the characters that a line is for. `bare` strips case and accents.
"""

from collections.abc import Iterator

from attrs import field, frozen

from events.ids import CharacterId
from events.ruleset import Nature
from events.wounds import ConditionBegan, ConditionEnded, ConditionShifted, Course, CourseSet
from replay.spelling import bare
from replay.state import State
from replay.wounds import Condition
from tracker import limits
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Secrecy, stored_request
from tracker.features.crowd import those
from tracker.features.hooks import falls_due, periods
from tracker.features.wounds.rules import AgainstWounds

WORST = -4  # the modifier that a condition worsens to, unless the line gives another


@stored_request("afflict", version=2)
@frozen
class Afflict(ForSeveral):
    """`condition`. With no minutes, rounds or scene, it lasts until it is cured."""

    name: str
    modifier: int
    minutes: int | None
    nature: Nature | None = None  # the one kind of roll that it weighs on; None for all
    rounds: int | None = None
    for_the_scene: bool = False

    secrecy = Secrecy.OF_ANYONE  # with `secret`, even a player character's can be hidden


@stored_request("afflict_on_a_course")
@frozen
class AfflictOnACourse(Afflict):
    """A `condition` line that says `worsens`, `eases` or `steady`."""

    course: Course | None = field(kw_only=True)  # None for one that is to stay as it is


@decides
def afflict(state: State, request: Afflict | AfflictOnACourse, dice: Dice) -> Outcomes:
    """Give each character the condition. It replaces one of the same name that they have."""
    last_round = None
    turn = ""  # the turn at whose start the condition ends, in its last round
    fight = state.fight
    if request.rounds and fight:
        last_round = fight.round + request.rounds
        turn = fight.order[fight.place].key
    elif request.rounds:
        yield AgainstWounds.NO_ROUNDS()
    for character in those(state, request.who):
        replaced = [old for old in character.conditions if _replaces(request, old)]
        for old in replaced:
            yield ConditionEnded(character.id, old.id, old.name, state.clock, secret=old.secret)
        course = _new_course(request, replaced)
        yield ConditionBegan(
            character.id,
            condition=request.entry,  # a condition's id is the number of the entry that gave it
            name=request.name,
            modifier=request.modifier,
            ends_at=_ends_at(state, request, course),
            nature=request.nature,
            last_round=last_round,
            turn=turn,
            for_the_scene=request.for_the_scene,
        )
        if course:
            yield CourseSet(character.id, request.entry, course)


def _replaces(request: Afflict, old: Condition) -> bool:
    """Does the new condition take the old one's place? A secret one leaves a public one alone."""
    is_secret_over_public = request.secret and not old.secret
    return bare(old.name) == bare(request.name) and not is_secret_over_public


def _new_course(request: Afflict, replaced: list[Condition]) -> Course | None:
    """The course that the line gives, or else that of the condition which it replaces.

    Either way, its period starts again. A course is taken over only from a condition of the same
    secrecy, since a public line would give a secret course away.
    """
    course = None
    if isinstance(request, AfflictOnACourse):
        course = request.course
    else:
        for old in replaced:
            if old.secret == request.secret:
                course = old.course
    if course and course.eases and not request.modifier:
        return None  # there is nothing left to ease
    return course


def _ends_at(state: State, request: Afflict, course: Course | None) -> int | None:
    """The minute at which its time is up or it has eased to 0, whichever is first, if either."""
    lengths = []
    if request.minutes is not None:
        lengths.append(request.minutes)
    if course and course.eases:
        lengths.append(abs(request.modifier) * course.every)
    return state.clock + min(lengths) if lengths else None


@falls_due
def conditions_changing(state: State, end: int) -> Iterator[ConditionShifted]:
    return shifts_until(state, end)


def shifts_until(state: State, end: int) -> Iterator[ConditionShifted]:
    """Each step by which a living character's condition worsens or eases, up to that minute."""
    for character in state.characters.values():
        for condition in character.conditions:
            if condition.course and not character.dead:
                yield from _shifts(character.id, condition, condition.course, state.clock, end)


def _shifts(
    who: CharacterId, condition: Condition, course: Course, now: int, end: int
) -> Iterator[ConditionShifted]:
    """Yield the steps of one condition, after the minute `now` and up to `end`.

    At −1, worsening every hour down to −3, it goes to −2 after one hour and to −3 after two.
    """
    # A penalty that eases goes up: −2, −1. A bonus that eases goes down, as does any that worsens.
    step = 1 if course.eases and condition.modifier < 0 else -1
    # The number of steps to its limit: from −1 down to −3, that is (−3 + 1) × −1 = 2.
    steps_left = (course.to - condition.modifier) * step
    if course.eases:
        steps_left -= 1  # the step to 0 is its end, which `ends_at` already brings
    if condition.ends_at is not None:
        end = min(end, condition.ends_at - 1)  # it takes no step in the minute that it ends
    for count, at in enumerate(periods(condition.since, course.every, now, steps_left), start=1):
        if at > end:
            break
        after = condition.modifier + count * step
        is_worst = count == steps_left and not course.eases
        next_at = at + course.every
        if condition.ends_at:
            next_at = min(next_at, condition.ends_at)
        yield ConditionShifted(
            who,
            condition=condition.id,
            name=condition.name,
            before=after - step,
            after=after,
            at=at,
            next_at=None if is_worst else next_at,
            is_at_its_worst=is_worst,
            secret=condition.secret,
        )


def next_at_its_worst(state: State) -> int | None:
    """The next minute at which a worsening condition reaches its limit, if one is going to."""
    shifts = shifts_until(state, state.clock + limits.PASSAGE)  # as far as one line can go
    return min((shift.at for shift in shifts if shift.is_at_its_worst), default=None)
