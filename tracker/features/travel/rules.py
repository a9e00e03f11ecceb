"""`wait`, `sleep`, `travel`, `camp` and `downtime`, and the party's routine on the road."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from attrs import frozen

from events.base import DAY
from events.ids import CharacterId
from events.tables import Drawn
from events.travel import BY_THE_ROUTINE, PaceSet, RoutineSet, TimePassed, Way
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, Span, Who, stored_request
from tracker.features.crowd import fed_among
from tracker.features.gear.packs import AgainstThings
from tracker.features.hooks import ends_a_journey, falls_due, met_on_the_road
from tracker.features.travel.march import March
from tracker.features.travel.pace import days_left, period_of, points_a_day


class AgainstTravel(Code):
    TOO_MANY_EVENTS = "too_many_events"
    TIME_DIFFERS = "time_differs"
    NO_JOURNEY_LEFT = "no_journey_left"


@stored_request("pass_time", version=3)
@frozen
class PassTime(Request):
    how: Way
    span: Span | None  # None for what the last journey has left
    sleepers: Who | None = None
    heeds_deadlines: bool = True  # a journey stops at a reminder, which those of 0.2.0 did not

    brings_on = False

    @property
    def crowd(self) -> Who | None:
        return self.sleepers

    def length(self, state: State) -> int:
        return self.span.length(state) if self.span else state.band.journey_left


@stored_request("set_routine", version=2)
@frozen
class SetRoutine(Request):
    activity: str
    hours: tuple[int, ...]
    limit: int | None = None

    is_play = False


@stored_request("set_pace")
@frozen
class SetPace(ForSeveral):
    gauge: str
    period: int | str | None  # minutes; off; or None, for the party's

    is_play = False


@decides
def pass_time(state: State, request: PassTime, dice: Dice) -> Outcomes:
    """A journey stops at a deadline, at an encounter, or at a meal that supplies can't cover.

    Forced, it goes on, and skips such meals.
    """
    if not (request.span or state.band.journey_left):
        raise Impossible(AgainstTravel.NO_JOURNEY_LEFT())
    end = state.clock + request.length(state)
    return passage(state, request, march_to(state, request, end, stop_when_short=not request.force))


def passage(state: State, request: PassTime, march: March) -> Outcomes:
    if march.clock == state.clock:
        return
    for short in march.shortages[:1] if request.force else ():
        yield AgainstThings.NOT_ENOUGH(supply=short.supply, needed=short.needed, left=short.left)
    falling = (event for source in falls_due for event in source(state, march.clock))
    _check_size(len(due := list(islice(falling, limits.EVENTS_PER_LINE + 1))))
    met = list(_met(state, march.clock)) if request.how in BY_THE_ROUTINE else []
    yield from sorted([*march.events, *due, *met], key=attrgetter("at"))
    halts = [*(short.at for short in march.shortages[-1:]), *(m.at for m in met if m.stops)]
    left = max(0, state.clock + request.length(state) - march.clock)
    is_cut_short = left and request.how in BY_THE_ROUTINE
    unfinished = left if is_cut_short or (march.clock in halts and not request.force) else None
    sleepers = _sleepers(state, request)
    yield TimePassed(request.how, state.clock, march.clock, march.timers(), sleepers, unfinished)


def _met(state: State, end: int) -> Iterator[Drawn]:
    _check_size(
        sum(len(routine.hours) for routine in state.draws.values()) * (end - state.clock) / DAY
    )
    return (met for source in met_on_the_road for met in source(state, end))


def _sleepers(state: State, request: PassTime) -> tuple[CharacterId, ...]:
    return tuple(c.id for c in fed_among(state, request.sleepers)) if request.sleepers else ()


def march_to(state: State, request: PassTime, end: int, stop_when_short: bool) -> March:
    if request.how in BY_THE_ROUTINE:
        deadlines = ends_a_journey if stop_when_short and request.heeds_deadlines else ()
        end = min(
            [end, *(at for next_one in deadlines if (at := next_one(state)) and at > state.clock)]
        )
        halts = (met.at for met in _met(state, end) if met.stops) if stop_when_short else iter(())
        end = next(halts, end)
        return journey(state, end, stop_when_short)
    march = March(state)
    if request.how == "downtime":
        march.rest_until(end)
    else:
        march.advance(end, set(_sleepers(state, request)))
    return march


def journey(state: State, end: int, stop_when_short: bool) -> March:
    """`travel` logs it, and `forecast` only reads it."""
    _check_size(_events_expected(state, end - state.clock, stop_when_short))
    march = March(state)
    march.follow_routine(end, stop_when_short)
    _check_size(len(march.events))
    return march


def _check_size(events: float) -> None:
    if events > limits.EVENTS_PER_LINE:
        raise Impossible(AgainstTravel.TOO_MANY_EVENTS(limit=limits.EVENTS_PER_LINE))


def _events_expected(state: State, minutes: int, stop_when_short: bool) -> float:
    """Each point lost and regained is two events, at the slower of the two rates.

    Someone with nothing left to lose makes none, but is still looked at on every halt.
    """
    days, lasting, ruleset = minutes / DAY, days_left(state), state.ruleset
    if stop_when_short:
        days = min([days, *lasting.values()])
    night = state.band.routine.get("sleep", (0, 0))
    asleep, events = (night[1] - night[0]) % DAY, days
    for character in state.party:
        for gauge in ruleset.gauges:
            if period := period_of(state, character, gauge):
                fed_for = min(days, lasting.get(gauge.supply_key or "", days))
                points = fed_for * points_a_day(state, character, gauge)
                if gauge.sleep:
                    rest = state.period(ruleset.rest_timer(gauge))
                    points += days * min(asleep / rest, (DAY - asleep) / period)
                events += 2 * points + gauge.highest - gauge.lowest
    halts = days * len({hour for hours in state.band.routine.values() for hour in hours})
    return max(events, halts * len(state.party))


@decides
def set_routine(state: State, request: SetRoutine, dice: Dice) -> Outcomes:
    part = (
        state.band.routine.get(request.activity, ()),
        state.band.meal_limits.get(request.activity),
    )
    if (request.hours, request.limit) != part:
        yield RoutineSet(request.activity, request.hours, request.limit)


@decides
def set_pace(state: State, request: SetPace, dice: Dice) -> Outcomes:
    for character in fed_among(state, request.who):
        if character.paces.get(request.gauge) != request.period:
            yield PaceSet(character.id, request.gauge, request.period)
