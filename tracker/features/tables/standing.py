"""A draw keeps its total. The road's draws take their seed from the campaign's creation."""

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


@stands(Draw)
def draw_stands(state: State, request: Draw, played: Sequence[Event]) -> Outcomes:
    drawn = first(Drawn, played)
    return draw(state, attrs.evolve(request, total=drawn.total if drawn else None), no_dice)


@refits(Draw)
def with_the_recorded_total(state: State, request: Draw, played: Sequence[Event]) -> Draw:
    drawn = first(Drawn, played)
    is_the_same = drawn and request.total is None and bare(drawn.table) == bare(request.table)
    return attrs.evolve(request, total=drawn.total) if drawn and is_the_same else request


@recalls(SetDrawRoutine)
def with_the_seed(story: Story, state: State, request: SetDrawRoutine) -> SetDrawRoutine:
    return attrs.evolve(request, seed=request.seed or story.log.operation(1).checksum)
