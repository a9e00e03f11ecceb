"""What becomes of an Effort (a reroll) or of its consequence when the GM corrects the past.

An Effort leaves a debt: a consequence that the GM must tell later.

`@stands` decides an entry (a line of play) again after an earlier one has changed. An Effort then
keeps its own dice, but takes account of any change to the roll that it replaces. A consequence
settles the same kind of debt as before. `@refits` completes an entry whose own line the GM has
retyped with `fix`. In both, `played` is the events that the entry had before.
"""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.rolls import DebtSettled, Rolled, Side
from replay.state import State
from tracker.engine.outcome import Doubt, Outcomes
from tracker.engine.registry import first, refits, stands
from tracker.features.effort.rules import (
    AgainstEffort,
    Consequence,
    Effort,
    consequences_owed,
    new_result,
    own_side,
    rerolled,
    settle,
    unless_allowed,
)
from tracker.features.rolls.standing import as_played, doubts_on, recorded_faces


def _sides_thrown(played: Sequence[Event]) -> list[Side]:
    """The sides whose dice that entry threw: all those of a roll, or the one of an Effort."""
    rolled = first(Rolled, played)
    if not rolled:
        return []
    if rolled.effort is None:
        return list(rolled.sides)
    return [side for side in rolled.sides if side.pool.who == rolled.effort]


@stands
def effort_stands(state: State, request: Effort, played: Sequence[Event]) -> Outcomes:
    """Yield the Effort with the dice that were played, and a doubt if its pool would now differ."""
    yield from unless_allowed(state, request)  # any objections to an Effort at this point
    side = _sides_thrown(played)[0]
    pool_thrown = side.pool
    pool_after_correction = own_side(rerolled(state, request).rolled, request.who).pool
    yield from doubts_on(pool_thrown, pool_after_correction)
    # The dice stay as they were thrown, but a modifier that is now secret is marked as such.
    pool_kept = as_played(pool_thrown, pool_after_correction)
    yield from new_result(state, request, pool_kept, side.throw)


@refits
def with_the_recorded_dice(state: State, request: Effort, played: Sequence[Event]) -> Effort:
    """Give a retyped Effort the faces that were first thrown, unless its new line has dice."""
    sides = _sides_thrown(played)
    if request.dice or not sides:
        return request
    pool = own_side(rerolled(state, request).rolled, request.who).pool
    return attrs.evolve(request, dice=recorded_faces(state, [pool], sides))


@stands
def consequence_stands(state: State, request: Consequence, played: Sequence[Event]) -> Outcomes:
    """Settle a debt again. If a secret and a public one are now owed, pick the same kind."""
    owed = consequences_owed(state, request)
    if len(owed) > 1:
        yield Doubt(AgainstEffort.BOTH_OWED())
        settled = first(DebtSettled, played)
        was_secret = bool(settled and settled.secret)
        owed = [debt for debt in owed if debt.secret == was_secret]
    yield from settle(state, request, debt=owed[0] if owed else None)
