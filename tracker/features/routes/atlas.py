"""The map of a state's places and routes, in pixels, ready for a template to draw.

Made from the players' state, it holds no secret. `layout.py` decides where each place goes.
"""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from attrs import frozen

from events.ids import Id
from replay.bands import Band
from replay.routes import Route
from replay.state import State
from tracker import words
from tracker.features.routes.layout import laid_out
from tracker.features.routes.ways import nearest_first, neighbours
from tracker.i18n import _
from tracker.voice import Voice

PLACES = 60  # on one map: beyond that, those nearest to the band followed
ROUTES = 3 * PLACES  # on one map
ACROSS = 124  # pixels in one unit of the layout, from left to right
DOWN = 84  # and from top to bottom
MARGIN = 62  # pixels
TOP_MARGIN = MARGIN - 16
LETTERS = 15  # on a line of a name


@frozen
class Point:
    x: int
    y: int


@frozen
class Spot:
    """A place on the map."""

    id: Id
    at: Point
    name: str
    lines: list[str]  # its name, wrapped
    holds: str  # its sources and its cache, in words
    has_source: bool  # some supply is free there, as water is at a well
    has_cache: bool  # the party has left things there
    secret: bool


@frozen
class Trail:
    """A route on the map."""

    ends: tuple[Point, Point]
    middle: Point
    time: str  # how long it takes, in words
    was_taken: bool
    is_ahead: bool  # it is part of the way that is marked
    secret: bool


@frozen
class Flag:
    """Where a band is: the party, or a part of it that has split off."""

    at: Point
    name: str
    is_followed: bool


@frozen
class Atlas:
    """A whole map."""

    width: int
    height: int
    spots: list[Spot]
    trails: list[Trail]
    flags: list[Flag]
    left_out: int  # how many places did not fit


def atlas(voice: Voice, ahead: Sequence[Id] = ()) -> Atlas | None:
    """Return the map, or None if there is no route.

    `ahead` is a way to mark, as a list of places. By default it is the one that the band is on.
    """
    state = voice.state
    all_places = dict.fromkeys(end for route in state.routes.values() for end in route.ends)
    shown = _places_shown(state, all_places)
    routes = [route for route in state.routes.values() if shown.issuperset(route.ends)]
    routes = routes[:ROUTES]
    if not routes:
        return None
    points = _points(routes)
    marked = _legs_to_mark(state.band, ahead or state.band.way)
    return Atlas(
        width=max(point.x for point in points.values()) + MARGIN,
        height=max(point.y for point in points.values()) + MARGIN,
        spots=[_spot(voice, place, point) for place, point in points.items()],
        trails=[_trail(route, points, frozenset(route.ends) in marked) for route in routes],
        flags=_flags(state, points),
        left_out=len(all_places) - len(points),
    )


def _places_shown(state: State, all_places: Collection[Id]) -> set[Id]:
    """Return all the places or, if they are too many, those nearest to the band followed."""
    if len(all_places) <= PLACES:
        return set(all_places)
    here = state.band.place
    centre = here if here is not None and here in all_places else next(iter(all_places))
    search = nearest_first(neighbours(state, known_only=False), starts={centre: 0})
    return set(islice(search.minutes, PLACES))


def _points(routes: list[Route]) -> dict[Id, Point]:
    """Lay the routes out, and turn each place's position, a complex number, into pixels."""
    positions = laid_out(tuple((*route.ends, route.minutes) for route in routes))
    left = min(position.real for position in positions.values())
    top = min(position.imag for position in positions.values())
    return {
        place: Point(
            x=round((position.real - left) * ACROSS) + MARGIN,
            y=round((position.imag - top) * DOWN) + TOP_MARGIN,
        )
        for place, position in positions.items()
    }


def _legs_to_mark(band: Band, way: Sequence[Id]) -> set[frozenset[Id | None]]:
    """Return the two ends of each route on that way, with any that the band is partway along."""
    road = band.road
    if not road:
        start = band.is_at
    elif way and way[0] == road.origin:  # they turn back
        start = road.to
    else:
        start = road.origin
    return {frozenset(pair) for pair in pairwise([start, *way])}


def _trail(route: Route, points: dict[Id, Point], is_ahead: bool) -> Trail:
    one, other = (points[end] for end in route.ends)
    return Trail(
        ends=(one, other),
        middle=_between(one, other, share=0.5),
        time=words.duration(route.minutes),
        was_taken=route.was_taken,
        is_ahead=is_ahead,
        secret=route.secret,
    )


def _spot(voice: Voice, place_id: Id, at: Point) -> Spot:
    place = voice.state.topics[place_id]
    holds = [words.marked(voice.supply(supply), secret) for supply, secret in place.sources.items()]
    if place.cache:
        holds.append(_("cache"))
    return Spot(
        id=place_id,
        at=at,
        name=place.name,
        lines=textwrap.wrap(place.name, LETTERS, max_lines=2, placeholder="…"),
        holds=", ".join(holds),
        has_source=bool(place.sources),
        has_cache=bool(place.cache),
        secret=place.secret,
    )


def _between(one: Point, other: Point, share: float) -> Point:
    """Return the point that is that share of the way from one to the other."""
    return Point(round(one.x + (other.x - one.x) * share), round(one.y + (other.y - one.y) * share))


def _flags(state: State, points: dict[Id, Point]) -> list[Flag]:
    """Return a flag for each point of the map where there are bands."""
    bands_at: dict[Point, list[Band]] = defaultdict(list)
    for band in state.bands:
        road = band.road
        if road and road.origin in points and road.to in points:
            share_gone = road.gone / (road.gone + road.left)
            bands_at[_between(points[road.origin], points[road.to], share_gone)].append(band)
        elif band.is_at in points:
            bands_at[points[band.is_at]].append(band)
    # The first band has no name of its own.
    first_name = _("Main band") if len(state.bands) > 1 else words.capital(_("the party"))
    flags = []
    for point, bands in bands_at.items():
        name = ", ".join(band.name or first_name for band in bands)
        flags.append(Flag(point, name, is_followed=state.band in bands))
    return flags
