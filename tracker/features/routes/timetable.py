"""When a band (a group that travels together) leaves each place on its way, and when it sleeps.

A route of a day or more includes its nights. A shorter one is all marching, so a band that passes a
place during the hours at which it usually sleeps stays there until morning. Times are minutes on
the game's clock. `heeds_nights` is false for lines that were stored before this rule existed.

A way is the places that a band is to reach, in order. A leg is one route of it, as a `Road`: so
many minutes `gone`, and so many `left`.
"""

from collections.abc import Sequence
from itertools import pairwise

from attrs import frozen

from events.base import DAY
from events.ids import Id
from events.routes import Road
from replay.routes import route_key
from replay.state import State

Night = tuple[int, ...] | None  # the minutes of the day at which it begins and ends


@frozen
class Stage:
    """One leg of a way, with the minutes at which the band begins and ends it."""

    road: Road
    departs: int
    arrives: int
    is_all_marching: bool  # nobody sleeps during it


def within(clock: int, hours: Night) -> bool:
    """Is the minute that begins at `clock` between these two hours? They may span midnight."""
    if hours is None:
        return False
    since_the_start = (clock - hours[0]) % DAY
    length = (hours[1] - hours[0]) % DAY
    return since_the_start < length


def after_the_night(clock: int, night: Night) -> int:
    """The next morning, if that minute is in the night; or else that same minute."""
    if night and within(clock, night):
        morning = night[1]
        return clock + (morning - clock) % DAY
    return clock


def night_of(state: State, heeds_nights: bool = True) -> Night:
    """The hours during which the band stays at a place that it passes."""
    return state.band.routine.get("sleep") if heeds_nights else None


def timetable(
    state: State, legs: Sequence[Road], *, resumes: bool = False, heeds_nights: bool = True
) -> list[Stage]:
    """Give each leg its hours, from now on.

    A band that sets out does so at once, even by night. One that `resumes` its way, from a place
    that it was only passing, first sees the night out: a pause changes no hour of a journey.
    """
    night = night_of(state, heeds_nights)
    clock = state.clock
    is_passing = resumes and state.band.is_passing
    stages = []
    for leg in legs:
        departs = after_the_night(clock, night) if is_passing else clock
        clock = departs + leg.left
        is_short = leg.gone + leg.left < DAY
        stages.append(Stage(leg, departs, clock, is_all_marching=heeds_nights and is_short))
        is_passing = True
    return stages


def time_for(state: State, stages: Sequence[Stage]) -> int:
    """The minutes from now until the end of the last stage."""
    return stages[-1].arrives - state.clock if stages else 0


def time_on_the_road(stages: Sequence[Stage]) -> int:
    """The minutes that the routes themselves take, without the nights spent at places between."""
    return sum(stage.road.left for stage in stages)


def legs_of(state: State, way: Sequence[Id]) -> list[Road]:
    """Return the legs of that way, as far as its routes still exist.

    A band that is partway along a road first goes on to its end, or else turns back. Going back
    takes as long as it has already come.
    """
    legs = []
    here = state.band.is_at
    road = state.band.road
    if road and way:
        here, *way = way  # the way begins at one end of that road
        if here == road.to:
            legs.append(road)
        else:
            legs.append(
                Road(road.to, road.origin, gone=road.left, left=road.gone, paces=road.paces)
            )
    if not here:
        return legs
    for one, other in pairwise([here, *way]):
        route = state.routes.get(route_key(one, other))
        if not route:
            break
        legs.append(Road(one, other, gone=0, left=route.minutes, paces=route.paces))
    return legs


def stages_left(state: State, heeds_nights: bool = True) -> list[Stage]:
    """Return the stages that remain of the way that the band is already on."""
    legs = legs_of(state, state.band.way)
    return timetable(state, legs, resumes=True, heeds_nights=heeds_nights)
