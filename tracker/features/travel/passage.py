"""One passage of time, for every band: what each does, where all must stop, and its events.

A band is a part of the party with its own place and supplies. The table follows one band, but all
share one clock. `trip_to` works out a `March` for each band, all ending at the same minute, and
`passage` turns those into the line's events. The routine is a band's hours for meals and sleep.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from attrs import frozen

from events.base import DAY, Event
from events.ids import CharacterId
from events.ruleset import Gauge
from events.tables import Drawn
from events.travel import BY_THE_ROUTINE, MealMissed, TimePassed, Way
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import Code, Impossible, Outcomes
from tracker.features.apart import meanwhile
from tracker.features.gear.packs import AgainstThings
from tracker.features.hooks import ends_a_journey, falls_due
from tracker.features.routes.timetable import Stage, stages_left
from tracker.features.routes.ways import progress
from tracker.features.survival.larder import sources_here
from tracker.features.tables.rules import routine_draws
from tracker.features.travel.march import March, hours_of
from tracker.features.travel.pace import days_until_short, period_of, points_a_day
from tracker.features.wounds.conditions import next_at_its_worst


class AgainstTravel(Code):
    """The reasons for which a passage of time is refused, or flagged after a correction."""

    TOO_MANY_EVENTS = "too_many_events"
    TIME_DIFFERS = "time_differs"
    NO_JOURNEY_LEFT = "no_journey_left"
    WAY_TOO_LONG = "way_too_long"


@frozen
class Heeded:
    """Which rules of the road a line goes by.

    A new line goes by all of them. One stored by an earlier release keeps to those that it had.
    """

    deadlines: bool = True  # it stops at a reminder or a full countdown clock
    conditions: bool = True  # it stops when a condition is at its worst
    nights: bool = True  # it stays the night at a place that it passes


@frozen
class Plan:
    """How one band spends the time."""

    state: State  # as that band has it
    how: Way  # wait, sleep, travel, camp or downtime
    stages: Sequence[Stage] = ()  # the legs of its journey, if it follows routes
    sleepers: tuple[CharacterId, ...] = ()
    heeds: Heeded = Heeded()

    def march(self, end: int, stop_when_short: bool) -> March:
        """Carry the plan out until the minute `end`, on a copy of the band's gauges and supplies.

        `travel` logs the result, and `forecast` only reads it.
        """
        state = self.state
        # The supplies that are free where the band stands, as water is at a well.
        sources = sources_here(state) if self.how == "camp" or self.stages else ()
        march = March(state, sources)
        if self.how in BY_THE_ROUTINE:
            # With no route or source to refill it, a march that stops when short ends early.
            may_be_refilled = bool(self.stages or sources)
            ends_with_the_supplies = stop_when_short and not may_be_refilled
            minutes = end - state.clock
            check_size(_events_expected(state, minutes, ends_with_the_supplies, len(self.stages)))
            march.follow_routine(end, stop_when_short, self.stages)
        elif self.how == "downtime":
            march.rest_until(end)
        else:
            march.advance(end, set(self.sleepers))
        check_size(len(march.events))
        return march


class BandsPart(NamedTuple):
    """What one band set out to do, and what came of it."""

    plan: Plan
    march: March


Trip = list[BandsPart]  # the band that the table follows comes first


def trip_to(own: Plan, end: int, stops: bool) -> Trip:
    """March every band to the minute `end`, and return what each did.

    `own` is the plan of the band that the table follows. The others go by their routine. With
    `stops`, a journey or a camp ends early, for all, as soon as anything stops one band.
    """
    stops = stops and own.how in BY_THE_ROUTINE
    if stops:
        end = _first_interruption(own, end)
    trip = []
    for plan in (own, *_plans_of_the_others(own)):
        march = plan.march(end, stops)
        trip.append(BandsPart(plan, march))
        end = march.clock  # which is earlier, if this band ran short
    # If the second band runs short on day 2, the first has already been marched to day 5, say.
    # So each band that went too far is marched again, to the minute at which all must stop.
    for index, (plan, march) in enumerate(trip):
        if march.clock != end:
            trip[index] = BandsPart(plan, plan.march(end, stops))
    return trip


def _first_interruption(plan: Plan, end: int) -> int:
    """Return the minute of the first deadline or encounter that stops that plan, or else `end`."""
    for deadline in _deadlines(plan):
        if deadline and deadline > plan.state.clock:
            end = min(end, deadline)
    for draw in _draws_until(plan.state, end):
        if draw.stops:
            return draw.at
    return end


def _deadlines(plan: Plan) -> Iterator[int | None]:
    """The next minute at which each kind of deadline would stop that plan."""
    if plan.heeds.deadlines:
        for next_deadline in ends_a_journey:  # a function from each feature that has deadlines
            yield next_deadline(plan.state)
    if plan.heeds.conditions:
        yield next_at_its_worst(plan.state)


def _plans_of_the_others(own: Plan) -> Iterator[Plan]:
    """Yield a plan for each other band: it travels if it was sent somewhere, and else it camps."""
    for band in own.state.bands:
        if band is own.state.band:
            continue
        state = own.state.seen_from(band.id)
        stages = stages_left(state, own.heeds.nights) if band.is_sent else []
        if own.how == "downtime":
            yield Plan(state, "downtime", stages)
        elif stages:
            yield Plan(state, "travel", stages)
        else:
            yield Plan(state, "camp", stages)


def passage(trip: Trip, planned: int, is_forced: bool) -> Outcomes:
    """Yield a trip's events: those of the band followed, in order of time, then each other band's.

    `planned` is the minute at which it was meant to end. A forced trip has gone on through any
    shortage, so the first is yielded as the objection that `force` overrode.
    """
    (own, march), *others = trip
    state = own.state
    end = march.clock
    if end == state.clock:
        return

    shortages = [missed for part in trip for missed in part.march.shortages]
    if is_forced and shortages:
        short = shortages[0]
        yield AgainstThings.NOT_ENOUGH(supply=short.supply, needed=short.needed, left=short.left)

    due = _falling_due(state, end)
    check_size(sum(len(part.march.events) for part in trip))
    draws = list(_draws_until(state, end)) if own.how in BY_THE_ROUTINE else []
    yield from sorted([*march.events, *due, *draws], key=attrgetter("at"))

    was_stopped = not is_forced and _is_stopped_at(end, shortages, draws)
    yield TimePassed(
        how=own.how,
        start=state.clock,
        end=end,
        timers=march.timers(),
        sleepers=own.sleepers,
        unfinished=_unfinished(own, end, planned, was_stopped),
    )
    if own.stages:
        # Say which places the band has reached. With `fills`, it has its fill at their sources.
        yield from progress(state, own.stages, end, fills=True)
    for other in others:
        yield from meanwhile(state, other.plan.state.band, _events_of_another_band(other))


def _falling_due(state: State, end: int) -> list[Event]:
    """List what other features make happen by that minute, such as healing and reminders."""
    events = (event for source in falls_due for event in source(state, end))
    due = list(islice(events, limits.EVENTS_PER_LINE + 1))  # one more shows that it is too many
    check_size(len(due))
    return due


def _is_stopped_at(minute: int, shortages: list[MealMissed], draws: list[Drawn]) -> bool:
    """Does a shortage, or an encounter that stops a journey, come at that very minute?"""
    if any(shortage.at == minute for shortage in shortages):
        return True
    return any(draw.stops and draw.at == minute for draw in draws)


def _unfinished(plan: Plan, end: int, planned: int, was_stopped: bool) -> int | None:
    """Return the minutes that a journey or a camp has left, or None if nothing cut it short.

    It is 0 for one that was stopped in its very last minute.
    """
    if plan.how not in BY_THE_ROUTINE:
        return None
    left = _minutes_to_arrival(plan, end) or max(0, planned - end)
    return left if left or was_stopped else None


def _events_of_another_band(part: BandsPart) -> Outcomes:
    """Yield the events of a band that the table does not follow.

    A band that was sent goes on through a downtime too, though it uses nothing.
    """
    plan, march = part
    end = march.clock
    yield from sorted(march.events, key=attrgetter("at"))
    yield TimePassed(
        how="travel" if plan.stages else plan.how,
        start=plan.state.clock,
        end=end,
        timers=march.timers(),
        unfinished=_minutes_to_arrival(plan, end) or None,
    )
    if plan.stages:
        yield from progress(plan.state, plan.stages, end, fills=plan.how != "downtime")


def _minutes_to_arrival(plan: Plan, now: int) -> int:
    """Return how long the plan's last stage still takes. It is 0 if there is no stage."""
    if not plan.stages:
        return 0
    return max(0, plan.stages[-1].arrives - now)


def _draws_until(state: State, end: int) -> Iterator[Drawn]:
    """Return the routine's draws from random tables (weather, encounters) up to that minute.

    Too many are refused before any is drawn.
    """
    draws_a_day = sum(len(routine.hours) for routine in state.draws.values())
    check_size(draws_a_day * (end - state.clock) / DAY)
    return routine_draws(state, end)


def check_length(minutes: int) -> None:
    """Refuse a way that is too long for one line, as several routes together may be."""
    if minutes > limits.PASSAGE:
        raise Impossible(AgainstTravel.WAY_TOO_LONG(minutes=minutes))


def check_size(events: float) -> None:
    """Refuse a line that would make too many events."""
    if events > limits.EVENTS_PER_LINE:
        raise Impossible(AgainstTravel.TOO_MANY_EVENTS(limit=limits.EVENTS_PER_LINE))


def _events_expected(
    state: State, minutes: int, ends_with_the_supplies: bool, stages: int
) -> float:
    """Estimate the work of a march, in events, so that a huge one is refused before it is run.

    Someone with nothing left to lose makes no event, but is still looked at on every halt.
    """
    days = minutes / DAY
    days_of_supply = days_until_short(state)
    if ends_with_the_supplies:
        days = min([days, *days_of_supply.values()])
    events = days  # one event for the start of each night
    for character in state.party:
        for gauge in state.ruleset.gauges:
            days_fed = min(days, days_of_supply.get(gauge.supply_key or "", days))
            events += _moves_expected(state, character, gauge, days, days_fed)
    # The routine may also use things up at set hours, such as torches or wages.
    events += days * sum(len(use.hours) for use in state.band.uses.values())
    halts = days * len(hours_of(state.band)) + stages
    return max(events, halts * len(state.fed))


def _moves_expected(
    state: State, character: Character, gauge: Gauge, days: float, days_fed: float
) -> float:
    """Estimate how often one character's gauge will move.

    Each point that is lost and then regained makes two events. Meals give points back on the
    `days_fed`, before the supply runs out. Sleep gives back what a day takes, or as much as a night
    can. Besides those, the gauge may fall once from its top to its bottom.
    """
    period = period_of(state, character, gauge)
    if not period:
        return 0
    points = days_fed * points_a_day(state, character, gauge)
    if gauge.sleep:
        night = state.band.routine.get("sleep", (0, 0))  # when it begins and when it ends
        minutes_asleep = (night[1] - night[0]) % DAY
        regained_a_night = minutes_asleep / state.period(state.ruleset.rest_timer(gauge))
        lost_a_day = (DAY - minutes_asleep) / period
        points += days * min(regained_a_night, lost_a_day)
    return 2 * points + gauge.highest - gauge.lowest
