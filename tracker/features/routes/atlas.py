"""The map of a state, ready to draw. From the players' state, it holds no secret."""

import textwrap
from collections.abc import Sequence
from itertools import islice, pairwise

from attrs import frozen

from events.ids import Id
from replay.bands import Band
from replay.state import State
from tracker import words
from tracker.features.routes.layout import laid_out
from tracker.features.routes.ways import nearest_first, neighbours
from tracker.i18n import _
from tracker.voice import Voice

PLACES = 60  # on one map: beyond that, those nearest to the band followed
ACROSS, DOWN, MARGIN = 124, 84, 62  # pixels: of the layout's unit, and all round
LETTERS = 15  # on a line of a name


@frozen
class Point:
    x: int
    y: int


@frozen
class Spot:
    id: Id
    at: Point
    name: str
    lines: list[str]
    holds: str  # its sources, and its cache
    has_source: bool
    has_cache: bool
    secret: bool


@frozen
class Trail:
    ends: tuple[Point, Point]
    middle: Point
    time: str
    was_taken: bool
    is_ahead: bool
    secret: bool


@frozen
class Flag:
    """Where a band is."""

    at: Point
    name: str
    is_followed: bool


@frozen
class Atlas:
    width: int
    height: int
    spots: list[Spot]
    trails: list[Trail]
    flags: list[Flag]
    left_out: int


def atlas(voice: Voice, ahead: Sequence[Id] = ()) -> Atlas | None:
    """`ahead` is a way to mark, if not the one that the band is on."""
    state = voice.state
    shown, count = _shown(state)
    routes = [route for route in state.routes.values() if shown.issuperset(route.ends)][
        : 3 * PLACES
    ]
    if not routes:
        return None
    laid = laid_out(tuple((*route.ends, route.minutes) for route in routes))
    left, top = min(z.real for z in laid.values()), min(z.imag for z in laid.values())
    at = {
        id: Point(
            round((z.real - left) * ACROSS) + MARGIN, round((z.imag - top) * DOWN) + MARGIN - 16
        )
        for id, z in laid.items()
    }
    way, road = list(ahead or state.band.way), state.band.road
    start = (road.to if way[:1] == [road.origin] else road.origin) if road else state.band.is_at
    marked = {frozenset(pair) for pair in pairwise([start, *way])}
    trails = [
        Trail(
            ends := (at[r.ends[0]], at[r.ends[1]]), _between(*ends, 0.5), words.duration(r.minutes),
            r.was_taken, frozenset(r.ends) in marked, r.secret,
        )
        for r in routes
    ]  # fmt: skip
    width, height = (max(p.x for p in at.values()), max(p.y for p in at.values()))
    spots = [_spot(voice, id, point) for id, point in at.items()]
    return Atlas(width + MARGIN, height + MARGIN, spots, trails, _flags(voice, at), count - len(at))


def _shown(state: State) -> tuple[set[Id], int]:
    every = dict.fromkeys(end for route in state.routes.values() for end in route.ends)
    if len(every) <= PLACES:
        return set(every), len(every)
    centre = state.band.place if state.band.place in every else next(iter(every))
    reached = nearest_first(neighbours(state, known_only=False), {centre: 0})
    return set(islice(reached, PLACES)), len(every)


def _spot(voice: Voice, id: Id, at: Point) -> Spot:
    place = voice.state.topics[id]
    holds = [words.marked(voice.supply(supply), secret) for supply, secret in place.sources.items()]
    lines = textwrap.wrap(place.name, LETTERS, max_lines=2, placeholder="…")
    holds += [_("cache")] * bool(place.cache)
    return Spot(
        id,
        at,
        place.name,
        lines,
        ", ".join(holds),
        bool(place.sources),
        bool(place.cache),
        place.secret,
    )


def _between(one: Point, other: Point, share: float) -> Point:
    return Point(round(one.x + (other.x - one.x) * share), round(one.y + (other.y - one.y) * share))


def _flags(voice: Voice, at: dict[Id, Point]) -> list[Flag]:
    state, found = voice.state, dict[Point, list[Band]]()
    for band in state.bands:
        if (road := band.road) and road.origin in at and road.to in at:
            point = _between(at[road.origin], at[road.to], road.gone / (road.gone + road.left))
            found.setdefault(point, []).append(band)
        elif band.is_at in at:
            found.setdefault(at[band.is_at], []).append(band)
    rest = _("Main band") if state.bands[1:] else words.capital(_("the party"))
    return [
        Flag(point, ", ".join(band.name or rest for band in bands), state.band in bands)
        for point, bands in found.items()
    ]
