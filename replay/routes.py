"""Folds for the routes between places, and for where each band is on them.

A band is a part of the party that travels together. Its way is the places that it has yet to reach.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A band is `sent` if it moves on by itself while another band is being played.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

from attrs import define

from events.ids import Id
from events.routes import Journeyed, RouteSet, RouteTold, WayChosen
from replay.projection import folds
from replay.world import topic_named

if TYPE_CHECKING:
    from replay.state import State


@define
class Route:
    ends: tuple[Id, Id]
    minutes: int  # that it takes, in either direction
    # For a gauge such as fatigue that falls at its own rate on this route: the minutes per point.
    paces: dict[str, int]
    text: str
    secret: bool  # the players don't know it as it now is
    is_known: bool  # they know that there is one
    was_taken: bool


def route_key(one: Id, other: Id) -> str:
    """The key of the route between two places, whichever is given first."""
    return f"{min(one, other)}-{max(one, other)}"


@folds
def route_set(state: "State", event: RouteSet | RouteTold) -> None:
    """Add, replace or remove a route. Both its ends become places."""
    for end in event.ends:
        topic_named(state, end.subject, end.name, event.secret).is_place = True
    one, other = (end.subject for end in event.ends)
    key = route_key(one, other)
    if event.minutes is None:  # the route is removed
        state.routes.pop(key, None)
        return
    route = Route(
        ends=(one, other),
        minutes=event.minutes,
        paces=dict(event.paces),
        text=event.text,
        secret=event.secret,
        is_known=not event.secret,
        was_taken=False,
    )
    if earlier := state.routes.get(key):
        route.ends = earlier.ends
        route.is_known = route.is_known or earlier.is_known
        route.was_taken = earlier.was_taken
        if isinstance(event, RouteTold):  # the players learn of it, and the GM's text stays
            route.text = earlier.text
    state.routes[key] = route


@folds
def way_chosen(state: "State", event: WayChosen) -> None:
    band = state.band
    band.way = [place.subject for place in event.way]
    band.journey_left = event.minutes
    band.is_sent = event.is_sent
    band.is_passing = False


@folds
def journeyed(state: "State", event: Journeyed) -> None:
    """Move the band along its way: to the last place that it reached, and perhaps on a road."""
    band = state.band
    reached = [arrival.place.subject for arrival in event.arrivals]
    _mark_as_taken(state, [band.place, *reached])
    if reached:
        band.place = reached[-1]
    elif event.origin:  # it has set out from a place, and reached no other yet
        band.place = event.origin
    band.road = event.road
    band.has_travelled = event.road is not None
    band.came_in_secret = False
    band.moved_at = 0  # that time is kept only for a band that travels off the map
    # `journey_left` is the minutes still to go. With none, the journey is over.
    band.way = band.way[len(reached) :] if band.journey_left else []
    if not band.way:
        band.is_sent = False
    # It has stopped at a place that is on its way, short of its destination.
    band.is_passing = bool(band.way) and not event.road


def _mark_as_taken(state: "State", places: list[Id | None]) -> None:
    """Mark the route from each place to the next. One on which they turned back is not taken."""
    for one, other in pairwise(places):
        if not (one and other):
            continue
        if route := state.routes.get(route_key(one, other)):
            route.was_taken = True
