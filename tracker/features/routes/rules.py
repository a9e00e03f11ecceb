"""The rules of `route`: joining two places by a route that takes so long, or taking it away.

A band is the part of the party that the table is following. Its `road` is the route that it is
partway along, and its `way` is the places that it has yet to reach.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session.

`bare` strips case and accents.
"""

import attrs
from attrs import frozen

from events.ids import Id
from events.routes import Named, RouteReplaced, RouteSet, WayChosen
from replay.routes import Route, route_key
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.world.rules import Mention, if_it_was_secret, topic_of, unless_close_to_a_name


class AgainstRoutes(Code):
    """The reasons for which a route, or a journey by the routes, is refused."""

    TO_ITSELF = "route_to_itself"
    TOO_MANY = "too_many_routes"
    NO_ROUTE = "no_route"
    NO_WAY = "no_way"
    NOWHERE = "off_the_map"
    ALREADY_THERE = "already_there"
    THROUGH_A_SECRET = "through_a_secret_place"


@stored_request("set_route")
@frozen
class SetRoute(Request):
    """Make, change or remove a route, as in `route Town to Oasis 2d`."""

    ends: tuple[Mention, ...]  # the two places, either of which may be new
    minutes: int | None  # None to remove it
    paces: dict[str, int]  # by gauge, such as fatigue: the minutes between two of its falls here
    text: str  # its description

    secrecy = Secrecy.WORDS
    is_play = False

    def as_preparation(self, present: State, played_at: int) -> Request:
        """Return the request as it is stored before play: a public route, with a secret text."""
        if self.secret or not self.text:
            return self
        return SetRouteAhead(**attrs.asdict(self, recurse=False))


@stored_request("set_route_ahead")
@frozen
class SetRouteAhead(SetRoute):
    """A route that a script gave before its first session. Its text is secret."""

    @property
    def holds_words_back(self) -> bool:
        """Is its description kept from the players? It is, until the GM reveals the entry."""
        return not self.revealed


@decides
def set_route(state: State, request: SetRoute | SetRouteAhead, dice: Dice) -> Outcomes:
    """Give two places a route, or take it away. Removing a secret one is secret too."""
    mentions = [
        attrs.evolve(mention, entry=request.entry, secret=request.secret)
        for mention in request.ends
    ]
    # Each end's id and name. `rank` gives two new places different ids.
    ends = [Named(*topic_of(state, mention, rank)) for rank, mention in enumerate(mentions)]
    one, other = ends
    if one.subject == other.subject or bare(one.name) == bare(other.name):
        raise Impossible(AgainstRoutes.TO_ITSELF(text=one.name))

    earlier = state.routes.get(route_key(one.subject, other.subject))  # between the same places
    is_removed = request.minutes is None
    if not earlier:
        if is_removed:
            yield AgainstRoutes.NO_ROUTE(text=one.name, other=other.name)
            return
        if len(state.routes) >= limits.ROUTES:
            raise Impossible(AgainstRoutes.TOO_MANY(n=limits.ROUTES))
    for end in ends:
        # Object to a new place whose name looks like a typing slip for a known one.
        yield from unless_close_to_a_name(state, end.subject, end.name)

    if earlier and is_removed and not earlier.is_known:  # the players never knew that route
        yield Follows(secret=True)  # this makes the whole line secret
        yield from _route_events(state, request, (one, other), earlier)
        return
    yield from _route_events(state, request, (one, other), earlier)
    # Alert the GM if this public line names a place that was secret.
    for end, mention in zip(ends, mentions, strict=True):
        yield from if_it_was_secret(state.topics.get(end.subject), mention, end.name)


def _route_events(
    state: State, request: SetRoute, ends: tuple[Named, Named], earlier: Route | None
) -> Outcomes:
    """Yield the route as it now is; then, for the GM to read, any that it replaces."""
    new_places = tuple(end.name for end in ends if end.subject not in state.topics)
    route = RouteSet(ends, request.minutes, request.paces, request.text, new=new_places)
    if request.holds_words_back:  # once for the players, with no text, and once for the GM
        yield attrs.evolve(route, text="")
        yield attrs.evolve(route, new=(), secret=True)
    else:
        yield route
    if earlier and _replaces(request, earlier):
        yield RouteReplaced(earlier.minutes, earlier.paces, earlier.text, secret=earlier.secret)


def _replaces(request: SetRoute, earlier: Route) -> bool:
    """Would anything of the earlier route be lost? Adding a pace or a text loses nothing."""
    if request.minutes is None:
        return False
    keeps_its_paces = earlier.paces.items() <= request.paces.items()
    keeps_its_text = earlier.text in ("", request.text)
    return not (request.minutes == earlier.minutes and keeps_its_paces and keeps_its_text)


def splice(state: State, spot: Named) -> Outcomes:
    """Cut the band's route in two, at a new place where it stands. The band keeps its way."""
    road = state.band.road
    if not road or spot.subject in (road.origin, road.to):
        return
    origin = named(state, road.origin)
    to = named(state, road.to)
    if route_key(road.origin, road.to) in state.routes:
        yield RouteSet((origin, to), minutes=None, paces={}, text="", new=())  # which removes it
    yield RouteSet((origin, spot), minutes=road.gone, paces=road.paces, text="", new=())
    yield RouteSet((spot, to), minutes=road.left, paces=road.paces, text="", new=())
    way = tuple(named(state, place) for place in state.band.way)
    yield WayChosen(way, state.band.journey_left, is_sent=False)


def named(state: State, place: Id) -> Named:
    """Return a place with its present name, as events store it."""
    return Named(place, state.topics[place].name)
