"""An Effort keeps its dice, but follows a fix to its roll. A consequence keeps its debt."""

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
    rolled = first(Rolled, played)
    return (
        [side for side in rolled.sides if rolled.effort in (None, side.pool.who)] if rolled else []
    )


@stands
def effort_stands(state: State, request: Effort, played: Sequence[Event]) -> Outcomes:
    yield from unless_allowed(state, request)
    side, fresh = (
        _sides_thrown(played)[0],
        own_side(rerolled(state, request).rolled, request.who).pool,
    )
    yield from doubts_on(side.pool, fresh)
    yield from new_result(state, request, as_played(side.pool, fresh), side.throw)


@refits
def with_the_recorded_dice(state: State, request: Effort, played: Sequence[Event]) -> Effort:
    if request.dice or not (sides := _sides_thrown(played)):
        return request
    pool = own_side(rerolled(state, request).rolled, request.who).pool
    return attrs.evolve(request, dice=recorded_faces(state, [pool], sides))


@stands
def consequence_stands(state: State, request: Consequence, played: Sequence[Event]) -> Outcomes:
    owed, settled = consequences_owed(state, request), first(DebtSettled, played)
    if len(owed) > 1:
        yield Doubt(AgainstEffort.BOTH_OWED())
        owed = [debt for debt in owed if debt.secret == bool(settled and settled.secret)]
    yield from settle(state, request, next(iter(owed), None))
