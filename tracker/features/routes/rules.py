"""Giving two places a route, or taking it away."""

import attrs
from attrs import frozen

from events.ids import Id
from events.routes import Named, RouteSet, WayChosen
from replay.routes import route_key
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.world.rules import Mention, if_it_was_secret, topic_of, unless_close_to_a_name


class AgainstRoutes(Code):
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
    ends: tuple[Mention, ...]
    minutes: int | None  # None to remove it
    paces: dict[str, int]
    text: str

    secrecy = Secrecy.WORDS
    is_play = False


@decides
def set_route(state: State, request: SetRoute, dice: Dice) -> Outcomes:
    """The end of a route that the players don't know is secret."""
    mentions = [attrs.evolve(m, entry=request.entry, secret=request.secret) for m in request.ends]
    one, other = ends = [Named(*topic_of(state, m, rank)) for rank, m in enumerate(mentions)]
    if one.subject == other.subject or bare(one.name) == bare(other.name):
        raise Impossible(AgainstRoutes.TO_ITSELF(text=one.name))
    earlier = state.routes.get(route_key(one.subject, other.subject))
    if request.minutes is None and not earlier:
        yield AgainstRoutes.NO_ROUTE(text=one.name, other=other.name)
        return
    if not earlier and len(state.routes) >= limits.ROUTES:
        raise Impossible(AgainstRoutes.TOO_MANY(n=limits.ROUTES))
    for end in ends:
        yield from unless_close_to_a_name(state, end.subject, end.name)
    is_unseen = bool(earlier and request.minutes is None and not earlier.is_known)
    yield from [Follows(secret=True)] * is_unseen
    new = tuple(end.name for end in ends if end.subject not in state.topics)
    yield RouteSet((one, other), request.minutes, request.paces, request.text, new)
    for end, mention in () if is_unseen else zip(ends, mentions, strict=True):
        yield from if_it_was_secret(state.topics.get(end.subject), mention, end.name)


def splice(state: State, spot: Named) -> Outcomes:
    """Make the spot where the band stands a place on its route. They keep their way."""
    if not (road := state.band.road) or spot.subject in (road.origin, road.to):
        return
    origin, to = named(state, road.origin), named(state, road.to)
    if route_key(road.origin, road.to) in state.routes:
        yield RouteSet((origin, to), None, {}, "", ())
    yield RouteSet((origin, spot), road.gone, road.paces, "", ())
    yield RouteSet((spot, to), road.left, road.paces, "", ())
    way = tuple(named(state, place) for place in state.band.way)
    yield WayChosen(way, state.band.journey_left, is_sent=False)


def named(state: State, place: Id) -> Named:
    return Named(place, state.topics[place].name)
