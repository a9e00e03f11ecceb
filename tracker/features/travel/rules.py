"""The requests and rules of `wait`, `sleep`, `travel`, `camp`, `downtime` and `routine`.

The routine is a band's day on the road: its hours for meals and sleep, and what else it uses up. A
gauge is a number such as hunger, which "ticks" (falls by 1) at a regular period.

A band is the party, or a part of it that has split off. A stage is one route of a journey, with its
hours.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session.
"""

from attrs import field, frozen

from events.ids import CharacterId, Id
from events.supplies import UseSet
from events.travel import PaceSet, RoutineSet, Way
from replay.bands import Use
from replay.state import State
from tracker.engine.outcome import Dice, Impossible, Outcome, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, Span, Who, stored_request
from tracker.features.apart import Apart
from tracker.features.crowd import fed_among
from tracker.features.gear.packs import Packs
from tracker.features.routes.rules import AgainstRoutes
from tracker.features.routes.timetable import Stage, stages_left, time_for
from tracker.features.routes.ways import Aim, set_out, stages_of, way_to
from tracker.features.travel.passage import (
    AgainstTravel,
    Heeded,
    Plan,
    check_length,
    passage,
    trip_to,
)


@stored_request("pass_time", version=4)
@frozen
class PassTime(Request):
    """Let time pass, as in `travel 3d` or `sleep all 8h`."""

    how: Way  # wait, sleep, travel, camp or downtime
    span: Span | None  # None for what the last journey has left
    sleepers: Who | None = None
    # Which rules of the road apply. A line stored by an earlier release keeps to those that it had.
    heeds: Heeded = field(factory=Heeded)

    brings_on = False  # hidden NPCs stay hidden, though time passes for them too

    @property
    def crowd(self) -> Who | None:
        return self.sleepers


@stored_request("travel_to", version=2)
@frozen
class TravelTo(PassTime):
    """Travel by the routes to a place, as in `travel to Oasis`."""

    aim: Aim = field(kw_only=True)


@stored_request("set_routine", version=2)
@frozen
class SetRoutine(Request):
    """Set one part of the routine, as in `routine eat 7h 20h limit 1`."""

    activity: str  # a meal's verb, or sleep
    hours: tuple[int, ...]  # minutes of the day; for sleep, from and to. Empty to remove it
    limit: int | None = None  # the most points that one meal gives

    is_play = False


@stored_request("set_use")
@frozen
class SetUse(Request):
    """Use up a thing every day, as in `routine use torches 2 20h`. A count of 0 ends that."""

    thing: str
    count: int
    hours: tuple[int, ...]

    is_play = False


@stored_request("set_pace")
@frozen
class SetPace(ForSeveral):
    """Give some characters a period of their own between two ticks of a gauge."""

    gauge: str
    period: int | str | None  # minutes; off; or None, for the party's

    is_play = False


@decides
def pass_time(state: State, request: PassTime | TravelTo, dice: Dice) -> Outcomes:
    """Let time pass, for every band.

    A journey stops at a deadline, at an encounter, or at a meal that supplies can't cover.
    Forced, it goes on, and skips such meals.
    """
    plan, end, opening = planned(state, request)
    is_travel_on = not request.span and not isinstance(request, TravelTo)
    if is_travel_on and end <= state.clock:
        raise Impossible(AgainstTravel.NO_JOURNEY_LEFT())
    if plan.stages:
        check_length(end - state.clock)
    yield from opening
    trip = trip_to(plan, end, stops=not request.force)
    yield from passage(trip, planned=end, is_forced=request.force)


def planned(state: State, request: PassTime) -> tuple[Plan, int, list[Outcome]]:
    """Return the band's plan, the minute at which it should end, and the outcomes that come first.

    A band that follows a way (a list of places joined by routes) stops on arriving.
    """
    way: list[Id] = []
    stages: list[Stage] = []
    opening: list[Outcome] = []
    heeds_nights = request.heeds.nights  # they stay the night at a place that they pass
    if isinstance(request, TravelTo):
        way = way_to(state, request.aim, heeds_nights)
        stages = stages_of(state, way, heeds_nights)
        # `is_sent` is for a band that travels while the table follows another.
        opening += set_out(state, request.aim, way, is_sent=False, heeds_nights=heeds_nights)
    elif request.how == "travel":  # with no destination, they go on along any way already chosen
        way = state.band.way
        stages = stages_left(state, heeds_nights)
    if way and not stages:  # the route to its next place has been removed
        next_place = state.topics[way[0]].name
        raise Impossible(AgainstRoutes.NO_WAY(text=state.place_name, other=next_place))

    # `travel to Oasis` ends on arriving, and `travel 3d` when its time is up. A line with both a
    # way and a time ends at the earlier. `travel on` with no way lasts what the last journey left.
    lengths = []
    if stages or isinstance(request, TravelTo):
        lengths.append(time_for(state, stages))
    if request.span:
        lengths.append(request.span.length(state))
    end = state.clock + min(lengths, default=state.band.journey_left)

    sleepers = _named_sleepers(state, request.sleepers)
    for sleeper in sleepers:
        if sleeper not in state.band.members:
            opening.append(Apart.NOT_TOGETHER(sleeper))
    return Plan(state, request.how, stages, sleepers, request.heeds), end, opening


def _named_sleepers(state: State, who: Who | None) -> tuple[CharacterId, ...]:
    """Return those who sleep. Followers do when anyone does, and so are listed only if named."""
    if not who:
        return ()
    return tuple(character.id for character in fed_among(state, who) if character.id in who.ids)


@decides
def set_routine(state: State, request: SetRoutine, dice: Dice) -> Outcomes:
    """Change that part of the routine, unless it is so already."""
    hours = state.band.routine.get(request.activity, ())
    limit = state.band.meal_limits.get(request.activity)
    if request.hours != hours or request.limit != limit:
        yield RoutineSet(request.activity, request.hours, request.limit)


@decides
def set_use(state: State, request: SetUse, dice: Dice) -> Outcomes:
    """Change how many of a thing the routine uses up, and when. The thing may be a new one."""
    packs = Packs(state)
    yield from packs.introduce(request.thing)
    thing = packs.called(request.thing)
    present_use = state.band.uses.get(thing, Use(count=0, hours=()))
    if present_use != Use(request.count, request.hours):
        yield UseSet(thing, request.count, request.hours)


@decides
def set_pace(state: State, request: SetPace, dice: Dice) -> Outcomes:
    for character in fed_among(state, request.who, request.gauge):
        if character.paces.get(request.gauge) != request.period:
            yield PaceSet(character.id, request.gauge, request.period)
