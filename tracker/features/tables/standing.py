"""A draw keeps all its dice. The road's draws take their seed from the campaign's creation."""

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
    return draw(state, _as_drawn(attrs.evolve(request, totals=()), played), no_dice)


@refits
def with_the_recorded_dice(state: State, request: Draw, played: Sequence[Event]) -> Draw:
    drawn = first(Drawn, played)
    is_same_table = drawn and bare(drawn.table) == bare(request.table)
    return _as_drawn(request, played) if is_same_table else request


def _as_drawn(request: Draw, played: Sequence[Event]) -> Draw:
    drawn = [event for event in played if isinstance(event, Drawn)]
    totals = request.totals or tuple(event.rolled for event in drawn)
    return attrs.evolve(request, totals=totals, seeds=tuple(event.seed for event in drawn))


@recalls
def with_the_seed(story: Story, state: State, request: SetDrawRoutine) -> SetDrawRoutine:
    return attrs.evolve(request, seed=request.seed or story.identity)
