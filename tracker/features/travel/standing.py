"""Replaying a passage of time after an earlier line is corrected, which is what `@stands` is for.

The line keeps the time that it took. But a journey that ended by arriving takes as long as its
routes now do. A trip is what each band (each part of the party) does meanwhile, with the one that
the table follows first.
"""

from collections.abc import Sequence

from events.bands import band_by_band
from events.base import Event
from events.routes import Journeyed
from events.travel import TimePassed
from replay.state import State
from tracker.engine.outcome import Doubt, Outcomes
from tracker.engine.registry import first, stands
from tracker.features.travel.passage import AgainstTravel, check_length, passage, trip_to
from tracker.features.travel.rules import PassTime, TravelTo, planned


@stands
def time_stands(state: State, request: PassTime | TravelTo, played: Sequence[Event]) -> Outcomes:
    """Yield the line's events again, on the corrected state. `played` are those that it had.

    If the same line typed today would take another time, it is flagged with a `Doubt`.
    """
    plan, end, opening = planned(state, request)
    own_events, _other_bands = band_by_band(played)
    passed = first(TimePassed, own_events)
    if passed and not passed.unfinished and end - state.clock > passed.end - passed.start:
        check_length(end - state.clock)  # it has grown longer

    trip = trip_to(plan, end, stops=not request.force)
    end_if_typed_today = trip[0].march.clock
    kept_end = end_if_typed_today
    if passed:  # otherwise, no time passed when it was first played
        kept_end = state.clock + passed.end - passed.start
        follows_routes = plan.stages or first(Journeyed, own_events)
        if follows_routes:
            # One that was cut short keeps its length, unless it now arrives sooner.
            kept_end = min(kept_end, end) if passed.unfinished else end
            # It is a `travel on`, and the corrected past leaves no journey to go on with.
            if end == state.clock and not opening:
                yield Doubt(AgainstTravel.NO_JOURNEY_LEFT())

    if kept_end != end_if_typed_today:
        yield Doubt(AgainstTravel.TIME_DIFFERS(minutes=end_if_typed_today - state.clock))
        del trip  # two long ones would not fit in memory
        trip = trip_to(plan, kept_end, stops=False)
    yield from opening
    yield from passage(trip, planned=end, is_forced=request.force)
