"""`wait`, `sleep`, `travel`, `camp` and `downtime`, and the party's routine on the road."""

from collections.abc import Collection, Iterator
from itertools import islice
from operator import attrgetter

from attrs import frozen

from events.base import DAY
from events.expedition import UseSet
from events.ids import CharacterId
from events.tables import Drawn
from events.travel import BY_THE_ROUTINE, PaceSet, RoutineSet, TimePassed, Way
from replay.bands import Use
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, Span, Who, stored_request
from tracker.features.crowd import fed_among
from tracker.features.gear.packs import AgainstThings, Packs
from tracker.features.hooks import ends_a_journey, falls_due, met_on_the_road
from tracker.features.survival.larder import sources_here
from tracker.features.travel.march import March, hours_of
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


@stored_request("set_use")
@frozen
class SetUse(Request):
    thing: str
    count: int
    hours: tuple[int, ...]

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
    """Followers sleep when anyone does, and so are listed only if they are named."""
    who = request.sleepers
    return tuple(c.id for c in fed_among(state, who) if c.id in who.ids) if who else ()


def march_to(state: State, request: PassTime, end: int, stop_when_short: bool) -> March:
    if request.how in BY_THE_ROUTINE:
        deadlines = ends_a_journey if stop_when_short and request.heeds_deadlines else ()
        end = min(
            [end, *(at for next_one in deadlines if (at := next_one(state)) and at > state.clock)]
        )
        halts = (met.at for met in _met(state, end) if met.stops) if stop_when_short else iter(())
        end = next(halts, end)
        sources = sources_here(state) if request.how == "camp" else ()
        return journey(state, end, stop_when_short, sources)
    march = March(state)
    if request.how == "downtime":
        march.rest_until(end)
    else:
        march.advance(end, set(_sleepers(state, request)))
    return march


def journey(state: State, end: int, stop_when_short: bool, sources: Collection[str] = ()) -> March:
    """`travel` logs it, and `forecast` only reads it."""
    _check_size(_events_expected(state, end - state.clock, stop_when_short and not sources))
    march = March(state, sources)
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
    events += days * sum(len(use.hours) for use in state.band.uses.values())
    return max(events, days * len(hours_of(state.band)) * len(state.fed))


@decides
def set_routine(state: State, request: SetRoutine, dice: Dice) -> Outcomes:
    part = (
        state.band.routine.get(request.activity, ()),
        state.band.meal_limits.get(request.activity),
    )
    if (request.hours, request.limit) != part:
        yield RoutineSet(request.activity, request.hours, request.limit)


@decides
def set_use(state: State, request: SetUse, dice: Dice) -> Outcomes:
    packs = Packs(state)
    yield from packs.introduce(request.thing)
    thing, use = packs.called(request.thing), Use(request.count, request.hours)
    if state.band.uses.get(thing, Use(0, ())) != use:
        yield UseSet(thing, use.count, use.hours)


@decides
def set_pace(state: State, request: SetPace, dice: Dice) -> Outcomes:
    for character in fed_among(state, request.who, request.gauge):
        if character.paces.get(request.gauge) != request.period:
            yield PaceSet(character.id, request.gauge, request.period)
