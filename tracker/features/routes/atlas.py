"""The map of a state's places and routes, in pixels, ready for a template to draw.

Made from the players' state, it holds no secret. `layout.py` decides where each place goes.

A band is the party, or a part of it that has split off. `state.band` is the one that the table is
following. Its `way` is the places that it has yet to reach, and its `road` is the route that it is
partway along, if any. A place's sources are the supplies that are free there.

A `Voice` is the campaign's state, with the way to name its characters.
"""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from attrs import frozen

from events.ids import Id
from replay.bands import Band
from replay.routes import Route
from replay.state import State
from tracker import words
from tracker.features.routes.layout import laid_out
from tracker.features.routes.lettering import (
    DOT,
    LINE,
    NAME_SIZE,
    NOTE_SIZE,
    Box,
    Lettering,
    Pixel,
    around,
    between,
    width_of,
)
from tracker.features.routes.ways import nearest_first, neighbours
from tracker.i18n import _
from tracker.voice import Voice

PLACES = 60  # the most on one map. Beyond that, those nearest to the band followed are kept
ROUTES_FOR_A_PLACE = 3  # a map has at most this many times as many routes as places
ACROSS = 104  # pixels in one unit of the layout, from left to right
DOWN = 78  # and from top to bottom
SPREADS = (1, 1.15, 1.35, 1.6, 2, 2.6, 3.5, 5)  # scales, tried in turn until all names fit
MARGIN = 14  # pixels
NARROWEST = 340  # pixels: a map of two places must not be blown up to fill its frame
LETTERS = 15  # on a line of a name
PIN = 27  # the height of a band's pin, above the point that it marks


@frozen
class Spot:
    """A place on the map."""

    id: Id
    at: Pixel
    name: str
    lines: tuple[str, ...]  # its name, wrapped
    holds: str  # its sources, in words
    label: Box  # where those are printed
    has_cache: bool  # the party has left things there
    secret: bool


@frozen
class Trail:
    """A route on the map."""

    ends: tuple[Pixel, Pixel]
    time: str  # how long it takes, in words
    label: Box | None  # where that is printed, if there is room
    was_taken: bool
    is_ahead: bool  # it is part of the way that is marked
    secret: bool


@frozen
class Flag:
    """Where a band is: the party, or a part of it that has split off."""

    at: Pixel
    name: str  # empty while the party is whole
    label: Box | None
    is_followed: bool


@frozen
class Atlas:
    """A whole map."""

    frame: Box
    centre: Pixel  # where the band followed is, or was last seen
    spots: list[Spot]
    trails: list[Trail]
    flags: list[Flag]
    left_out: int  # how many places did not fit


class _Caption(NamedTuple):
    """What is printed beside a place."""

    lines: tuple[str, ...]
    holds: str


class _TextBoxes(NamedTuple):
    """Where each text goes."""

    places: dict[Pixel, Box]
    flags: dict[Pixel, Box | None]
    times: list[Box | None]  # in the order of the routes
    frame: Box
    is_crowded: bool  # some name found no free room, so the map should be spread wider


def atlas(voice: Voice, ahead: Sequence[Id] = (), most: int = PLACES) -> Atlas | None:
    """Return the map, or None if there is no route. It has at `most` so many places.

    `ahead` is a way to mark, as a list of places. By default it is the one that the band is on.
    """
    state = voice.state
    all_places = dict.fromkeys(end for route in state.routes.values() for end in route.ends)
    shown = _places_shown(state, all_places, most, ahead)
    routes = [route for route in state.routes.values() if shown.issuperset(route.ends)]
    routes = routes[: ROUTES_FOR_A_PLACE * most]
    if not routes:
        return None
    for spread in SPREADS:
        points = _points(routes, spread)
        boxes = _lay_out_texts(voice, routes, points)
        if not boxes.is_crowded:
            break
    marked = _legs_to_mark(state.band, ahead or state.band.way)
    flags = [
        Flag(point, _band_names(state, bands), boxes.flags[point], is_followed=state.band in bands)
        for point, bands in _bands_at(state, points).items()
    ]
    return Atlas(
        frame=boxes.frame,
        centre=_centre(state, points, flags) or boxes.frame.centre,
        spots=[_spot(voice, place, at, boxes.places[at]) for place, at in points.items()],
        trails=[
            _trail(route, points, label, is_ahead=frozenset(route.ends) in marked)
            for route, label in zip(routes, boxes.times, strict=True)
        ],
        flags=flags,
        left_out=len(all_places) - len(points),
    )


def _lay_out_texts(voice: Voice, routes: list[Route], points: dict[Id, Pixel]) -> _TextBoxes:
    """Say where each text goes, with the places at those points."""
    bands_at = _bands_at(voice.state, points)
    return _find_room_for_texts(
        places=tuple((at, _caption(voice, place)) for place, at in points.items()),
        flags=tuple((at, _band_names(voice.state, bands)) for at, bands in bands_at.items()),
        times=tuple((_ends(route, points), words.duration(route.minutes)) for route in routes),
    )


def _places_shown(
    state: State, all_places: Collection[Id], most: int, way: Sequence[Id]
) -> set[Id]:
    """Return all the places or, if they are too many, those of that way and the nearest others."""
    if len(all_places) <= most:
        return set(all_places)
    here = state.band.place
    centre = here if here is not None and here in all_places else next(iter(all_places))
    search = nearest_first(neighbours(state, known_only=False), starts={centre: 0})
    nearest_places = search.minutes  # a dict by place, with the nearest first
    return set(islice(dict.fromkeys([centre, *way, *nearest_places]), most))


def _points(routes: list[Route], spread: float) -> dict[Id, Pixel]:
    """Lay the routes out, and turn each place's position, a complex number, into pixels."""
    positions = laid_out(tuple((*route.ends, route.minutes) for route in routes))
    return {
        place: Pixel(round(position.real * ACROSS * spread), round(position.imag * DOWN * spread))
        for place, position in positions.items()
    }


@lru_cache(maxsize=16)
def _find_room_for_texts(
    places: tuple[tuple[Pixel, _Caption], ...],
    flags: tuple[tuple[Pixel, str], ...],
    times: tuple[tuple[tuple[Pixel, Pixel], str], ...],
) -> _TextBoxes:
    """Find room for the bands' names, then for the places', then for the routes' times."""
    dots = {point: around(point, 2 * DOT, 2 * DOT) for point, _caption in places}
    pins = {point: Box(point.x - DOT, point.y - PIN, 2 * DOT, PIN) for point, _name in flags}
    sheet = Lettering([*dots.values(), *pins.values()])  # it tracks which room is taken
    heading_for = defaultdict(list)  # by place: where its routes lead, for its name to keep clear
    for (one, other), _time in times:
        heading_for[one].append(other)
        heading_for[other].append(one)

    flag_boxes: dict[Pixel, Box | None] = dict.fromkeys(pins)
    for point, name in flags:
        if name:
            flag_boxes[point] = sheet.label(pins[point], width_of(name, NAME_SIZE), LINE)
    place_boxes = {}
    for point, (lines, holds) in places:
        width = max(width_of(holds, NOTE_SIZE), *(width_of(line, NAME_SIZE) for line in lines))
        height = LINE * (len(lines) + 1 if holds else len(lines))
        place_boxes[point] = sheet.label(dots[point], width, height, heading_for[point])
    time_boxes = [sheet.along(*ends, width_of(time, NOTE_SIZE)) for ends, time in times]
    used = sheet.extent().grown(MARGIN)
    frame = around(used.centre, max(used.width, NARROWEST), used.height)
    return _TextBoxes(place_boxes, flag_boxes, time_boxes, frame, sheet.is_crowded)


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


def _caption(voice: Voice, place_id: Id) -> _Caption:
    """Return a place's name and sources. The name is wrapped, not cut, as two may begin alike."""
    place = voice.state.topics[place_id]
    holds = [words.marked(voice.supply(supply), secret) for supply, secret in place.sources.items()]
    return _Caption(tuple(textwrap.wrap(place.name, LETTERS)), ", ".join(holds))


def _ends(route: Route, points: dict[Id, Pixel]) -> tuple[Pixel, Pixel]:
    one, other = route.ends
    return points[one], points[other]


def _trail(route: Route, points: dict[Id, Pixel], label: Box | None, is_ahead: bool) -> Trail:
    return Trail(
        ends=_ends(route, points),
        time=words.duration(route.minutes),
        label=label,
        was_taken=route.was_taken,
        is_ahead=is_ahead,
        secret=route.secret,
    )


def _spot(voice: Voice, place_id: Id, at: Pixel, label: Box) -> Spot:
    place = voice.state.topics[place_id]
    caption = _caption(voice, place_id)
    return Spot(
        id=place_id,
        at=at,
        name=place.name,
        lines=caption.lines,
        holds=caption.holds,
        label=label,
        has_cache=bool(place.cache),
        secret=place.secret,
    )


def _bands_at(state: State, points: dict[Id, Pixel]) -> dict[Pixel, list[Band]]:
    """Return the bands at each point of the map where there are any."""
    bands_at: dict[Pixel, list[Band]] = defaultdict(list)
    for band in state.bands:
        road = band.road
        here = band.is_at
        if road and road.origin in points and road.to in points:
            share_gone = road.gone / (road.gone + road.left)
            bands_at[between(points[road.origin], points[road.to], share_gone)].append(band)
        elif here in points:
            bands_at[points[here]].append(band)
    return bands_at


def _band_names(state: State, bands: list[Band]) -> str:
    """Name those bands. While the party is whole, the legend says what its pin is."""
    if len(state.bands) == 1:
        return ""
    return ", ".join(band.name or _("Main band") for band in bands)


def _centre(state: State, points: dict[Id, Pixel], flags: list[Flag]) -> Pixel | None:
    """Return where the band followed is or, if it has left the map, the last place it was at."""
    for flag in flags:
        if flag.is_followed:
            return flag.at
    return points.get(state.band.place) if state.band.place else None
