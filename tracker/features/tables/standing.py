"""What becomes of a draw from a random table when the past is corrected.

A correction decides each later line again, with no dice. A draw then keeps the dice that it was
played with, which are in `played`, the events that it gave the first time.

`@stands` replays a line after an earlier one is corrected, and `@refits` prepares a line that is
itself retyped. `@recalls` completes a new request from the campaign's history. A seed fixes the
further dice that a row may hold, such as `2d6 wolves`.

`bare` strips case and accents.
"""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.tables import Drawn
from replay.spelling import bare
from replay.state import State
from tracker.engine.campaign.story import Story
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import first, no_dice, recalls, refits, stands
from tracker.features.tables.rules import Draw, SetDrawRoutine, draw


@stands
def draw_stands(state: State, request: Draw, played: Sequence[Event]) -> Outcomes:
    """Decide a draw again after an earlier line has changed, with its recorded dice."""
    return draw(state, _as_drawn(attrs.evolve(request, totals=()), played), no_dice)


@refits
def with_the_recorded_dice(state: State, request: Draw, played: Sequence[Event]) -> Draw:
    """Give a draw that the GM has retyped its recorded dice, if it is from the same table."""
    drawn = first(Drawn, played)
    is_same_table = drawn and bare(drawn.table) == bare(request.table)
    return _as_drawn(request, played) if is_same_table else request


def _as_drawn(request: Draw, played: Sequence[Event]) -> Draw:
    """Return the request with the recorded seeds, and the recorded totals unless it has its own."""
    drawn = [event for event in played if isinstance(event, Drawn)]
    totals = request.totals or tuple(event.rolled for event in drawn)
    return attrs.evolve(request, totals=totals, seeds=tuple(event.seed for event in drawn))


@recalls
def with_the_seed(story: Story, state: State, request: SetDrawRoutine) -> SetDrawRoutine:
    """Give a routine of draws its seed, which comes from the campaign's creation."""
    return attrs.evolve(request, seed=request.seed or story.identity)
