"""Events for the routes between places, and for a band's progress along them.

A band is a part of the party that travels together. Its way is the places that it is to reach. A
gauge, such as fatigue, may tick at another pace on a route.
"""

from attrs import frozen

from events.base import Event, stored
from events.ids import Id
from events.survival import Stocked


@frozen
class Named:
    """A place, and what it was called then."""

    subject: Id
    name: str


@frozen
class Road:
    """A route as a band takes it: from one end toward the other, with some of it behind them."""

    origin: Id
    to: Id
    gone: int  # minutes
    left: int  # minutes
    paces: dict[str, int]  # by gauge: the minutes between two of its falls on this road


@stored("route_set")
@frozen
class RouteSet(Event):
    """A route was made, changed or removed. It is the same both ways, and its ends are places."""

    ends: tuple[Named, ...]
    minutes: int | None  # None once there is no such route
    paces: dict[str, int]
    text: str
    new: tuple[str, ...]  # the places that it made


@stored("route_told")
@frozen
class RouteTold(RouteSet):
    """A band has taken a secret route, so the players know it now. Its text stays secret."""


@stored("route_replaced")
@frozen
class RouteReplaced(Event):
    """The route that the same entry has just replaced, for the GM to read. It changes no state."""

    minutes: int
    paces: dict[str, int]
    text: str


@stored("way_chosen")
@frozen
class WayChosen(Event):
    """The places that a band is to reach, in order. The players learn each only as it nears."""

    way: tuple[Named, ...]
    minutes: int
    is_sent: bool  # it moves whenever time passes, while the table follows another


@frozen
class Arrival:
    place: Named
    at: int
    filled: tuple[str, ...]  # the supplies of which they had their fill there


@frozen
class Stay:
    """A night spent at a place that a band was passing."""

    place: Named
    until: int


@stored("journeyed", version=2)
@frozen
class Journeyed(Event):
    """Where a passage of time has taken a band along its way."""

    origin: Id | None  # the place that it left, unless it was already on the road
    arrivals: tuple[Arrival, ...]
    road: Road | None  # if it ends between two places
    toward: str  # the name of the place that `road` leads to; empty with no road
    turns_back: bool  # it went back along the route that it was on
    stays: tuple[Stay, ...] = ()  # each night that falls in this time, in whole or in part


@stored("refilled")
@frozen
class Refilled(Stocked):
    """The stock was topped up at a source on the way, such as a well."""

    at: int
