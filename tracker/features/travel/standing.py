"""A line keeps the time that it took."""

from collections.abc import Sequence

from events.base import Event
from events.travel import TimePassed
from replay.state import State
from tracker.engine.outcome import Doubt, Outcomes
from tracker.engine.registry import first, stands
from tracker.features.travel.rules import AgainstTravel, PassTime, march_to, passage


@stands
def time_stands(state: State, request: PassTime, played: Sequence[Event]) -> Outcomes:
    end, passed = state.clock + request.length(state), first(TimePassed, played)
    march = march_to(state, request, end, stop_when_short=not request.force)
    if passed and passed.end - passed.start != march.clock - state.clock:
        yield Doubt(AgainstTravel.TIME_DIFFERS(minutes=march.clock - state.clock))
        end = state.clock + passed.end - passed.start
        del march  # two long ones would not fit in memory
        march = march_to(state, request, end, stop_when_short=False)
    yield from passage(state, request, march)
