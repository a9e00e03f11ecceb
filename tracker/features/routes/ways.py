"""Finding a way across the map, and working out where a band is after some time on it.

A route joins two places, and takes so many minutes. A way is the list of places that a band (a
group that travels together) is to reach, in order. A leg is one route of a way, and a stage is a
leg with its hours. The players don't know a secret route or place until they come to it.

`bare` strips case and accents.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from attrs import frozen

from events.depots import SourceFound
from events.ids import Id
from events.routes import Arrival, Journeyed, Named, Road, RouteTold, Stay, WayChosen
from replay.routes import route_key
from replay.spelling import bare
from replay.state import State
from tracker.engine.outcome import Impossible, Outcomes
from tracker.features.routes.rules import AgainstRoutes, named
from tracker.features.routes.timetable import (
    Night,
    Stage,
    after_the_night,
    legs_of,
    night_of,
    time_for,
    timetable,
)

COMPARED = 3  # the most ways that `forecast` sets side by side
DETOURS_TRIED = 300  # the most that are looked at, in search of those
DETOURS_TIMED = 12  # the shortest, whose nights on the way are then counted
Neighbours = dict[Id, list[tuple[Id, int]]]  # for each place: those one route away, with minutes


@frozen
class Aim:
    """Where a line says to go: the places to pass by, then the destination."""

    places: tuple[Named, ...]
    is_direct: bool = False  # with no other place between them

    @property
    def says_how(self) -> bool:
        """Does it choose the way, with `via` or `direct`?"""
        return len(self.places) > 1 or self.is_direct

    def ids(self, state: State) -> list[Id]:
        """Return the ids of its places.

        After a correction, another entry may have made the place of that name, with another id.
        """
        found = []
        for place in self.places:
            if place.subject in state.topics:
                found.append(place.subject)
            elif namesake := state.topic_ids.get(bare(place.name)):
                found.append(namesake)
            else:
                raise Impossible(AgainstRoutes.NO_WAY(text=state.place_name, other=place.name))
        return found


class Search(NamedTuple):
    """The quickest ways from a start to each place that was reached, nearest first."""

    minutes: dict[Id, int]
    previous: dict[Id, Id | None]  # the place that comes before it, or None for a start

    def back_from(self, place: Id) -> list[Id]:
        """Return the path from that place back to the start, with both ends."""
        path = [place]
        while before := self.previous[path[-1]]:
            path.append(before)
        return path

    def path_to(self, place: Id) -> list[Id]:
        """Return the path from the start to that place, with both ends."""
        return list(reversed(self.back_from(place)))


def neighbours(state: State, known_only: bool) -> Neighbours:
    """Return the map as a graph. With `known_only`, it has only the routes that players know."""
    graph = defaultdict(list)
    for route in state.routes.values():
        if route.is_known or not known_only:
            one, other = route.ends
            graph[one].append((other, route.minutes))
            graph[other].append((one, route.minutes))
    return graph


def nearest_first(
    graph: Neighbours,
    starts: dict[Id, int],
    until: Id | None = None,
    now: int = 0,
    night: Night = None,
) -> Search:
    """Run Dijkstra's search from `starts`, each with the minutes to it, as far as `until`.

    Minutes count from `now`. A place that is reached during the `night` is left in the morning.
    Of two ways that take as long, it keeps the one with older routes.
    """
    minutes_to: dict[Id, int] = {}
    previous: dict[Id, Id | None] = {}
    # Each item has the minutes, the order of pushing (which breaks ties), a place, the one before.
    heap: list[tuple[int, int, Id, Id | None]]
    heap = sorted((minutes, 0, place, None) for place, minutes in starts.items())
    pushed = 0
    while heap and until not in minutes_to:
        minutes, _order, place, before = heappop(heap)
        if place in minutes_to:
            continue
        minutes_to[place] = minutes
        previous[place] = before
        # From where it stands, a band sets out even by night. Elsewhere it waits for the morning.
        is_where_it_stands = minutes == 0
        leaves_at = 0 if is_where_it_stands else after_the_night(now + minutes, night) - now
        for other, length in graph.get(place, ()):
            if other not in minutes_to:
                pushed += 1
                heappush(heap, (leaves_at + length, pushed, other, place))
    return Search(minutes_to, previous)


def _starts(state: State) -> dict[Id, int]:
    """Return each place at which a way may begin, with the minutes to get there.

    A band at the Ford has {Ford: 0}. One that is an hour along a road of three hours, from the Ford
    to the Mill, has {Mill: 120, Ford: 60}.
    """
    band = state.band
    if band.road:
        return {band.road.to: band.road.left, band.road.origin: band.road.gone}
    if not band.is_at:
        raise Impossible(AgainstRoutes.NOWHERE())
    return {band.is_at: 0}


class Reachable(NamedTuple):
    """A place that the band can travel to, by the way that `travel to` would take."""

    place: Id
    minutes: int
    before: Id | None  # the last place on the way there, if any is passed
    is_secret: bool  # the players know no way there


def within_reach(state: State) -> list[Reachable]:
    """List the places that routes lead to, nearest first. Off the map, there is none."""
    here = state.band.is_at
    if not (here or state.band.road):
        return []
    has_secret_routes = not all(route.is_known for route in state.routes.values())
    found: dict[Id, Reachable] = {}
    # Search by the known routes first. A second search adds the places that need a secret route.
    searches = [True, False] if has_secret_routes else [True]
    for known_only in searches:
        graph = neighbours(state, known_only)
        search = nearest_first(graph, _starts(state), now=state.clock, night=night_of(state))
        for place, minutes in search.minutes.items():
            if place != here and place not in found:
                before = search.previous[place]
                passed = None if before == here else before
                found[place] = Reachable(place, minutes, passed, is_secret=not known_only)
    return sorted(found.values(), key=attrgetter("minutes"))


def way_to(state: State, aim: Aim, heeds_nights: bool = True) -> list[Id]:
    """Return the places to reach, in order. It is empty if the band is already there.

    It is the quickest way that the players know, or else the quickest of all.
    """
    way: list[Id] = []
    starts = _starts(state)
    known_routes = neighbours(state, known_only=True)
    all_routes = None  # worked out only if it is needed
    night = night_of(state, heeds_nights)
    for target in aim.ids(state):
        if target in starts:  # one of the road's two ends, or where they already are
            path = [target]
        elif aim.is_direct:
            path = _direct_path(state, starts, target)
        else:
            path = _quickest_path(known_routes, starts, target, state.clock, night)
            if not path:
                all_routes = all_routes or neighbours(state, known_only=False)
                path = _quickest_path(all_routes, starts, target, state.clock, night)
        if not path:
            origin = state.topics[next(iter(starts))]
            raise Impossible(
                AgainstRoutes.NO_WAY(text=origin.name, other=state.topics[target].name)
            )
        # The path's first place is left out, unless they have yet to reach it.
        begins_on_a_road = not way and starts[path[0]] > 0
        way += path if begins_on_a_road else path[1:]
        # The search for the next target begins at this one, once the band has got there.
        starts = {target: time_for(state, stages_of(state, way, heeds_nights))}
    return way


def _direct_path(state: State, starts: dict[Id, int], target: Id) -> list[Id]:
    """Return the nearest start that has a route to the target, then the target; or nothing."""
    joined = [start for start in starts if route_key(start, target) in state.routes]
    if not joined:
        return []
    return [min(joined, key=lambda start: starts[start]), target]


def _quickest_path(
    graph: Neighbours, starts: dict[Id, int], target: Id, now: int, night: Night
) -> list[Id]:
    """Return the quickest path from any start to the target, or nothing if there is none."""
    search = nearest_first(graph, starts, until=target, now=now, night=night)
    return search.path_to(target) if target in search.minutes else []


def ways_to(state: State, aim: Aim) -> list[list[Id]]:
    """Return the way that `travel to` would take; then, unless the line says how, the next best.

    Each other one is the shortest that takes some route, and passes no place twice.
    """
    usual = way_to(state, aim)
    if aim.says_how or not usual:
        return [usual]
    others: list[list[Id]] = []
    for way in _detours(state, usual):
        if way != usual and way not in others:
            others.append(way)
        if len(others) == DETOURS_TIMED:
            break
    others.sort(key=lambda way: time_for(state, stages_of(state, way)))
    return [usual, *others][:COMPARED]


def _detours(state: State, usual: list[Id]) -> Iterator[list[Id]]:
    """Yield other ways to the usual one's destination, shortest first. Some may come twice.

    For a route from `one` to `other`, the detour is the quickest path to `one`, that route, then
    the quickest path on from `other`.
    """
    graph = neighbours(state, known_only=False)
    starts = _starts(state)
    outward = nearest_first(graph, starts)  # the quickest paths from the start to every place
    inward = nearest_first(graph, {usual[-1]: 0})  # and from every place to the destination
    usual_legs = set(pairwise([state.band.is_at, *usual]))

    candidates = []
    for one, minutes_to_one in outward.minutes.items():
        for other, minutes in graph.get(one, ()):
            if (one, other) in usual_legs:
                continue
            if _is_worth_trying(one, other, outward, inward, starts):
                candidates.append((minutes_to_one + minutes + inward.minutes[other], one, other))

    for _minutes, one, other in sorted(candidates)[:DETOURS_TRIED]:
        path = outward.path_to(one) + inward.back_from(other)
        start, *onward = path
        passes_a_place_twice = len(set(path)) < len(path)
        if passes_a_place_twice or any(place in starts for place in onward):
            continue
        is_already_at_the_start = starts[start] == 0
        yield onward if is_already_at_the_start else path


def _is_worth_trying(
    one: Id, other: Id, outward: Search, inward: Search, starts: dict[Id, int]
) -> bool:
    """Could the route from `one` to `other` give a detour of its own?"""
    if other not in inward.minutes:
        return False
    if outward.previous[one] == other or inward.previous[other] == one:
        return False  # it would go along this route and straight back
    # If the quickest paths from the start and to the destination both take this route, its detour
    # is the same as that of the route before it: on a plain road from A by B to C, both A–B and
    # B–C give A, B, C. A route that leaves a start has none before it, and so is always tried.
    is_on_both_paths = outward.previous[other] == one and inward.previous[one] == other
    return one in starts or not is_on_both_paths


def stages_of(state: State, way: Sequence[Id], heeds_nights: bool = True) -> list[Stage]:
    """Return the stages of that way, for a band that sets out on it now."""
    return timetable(state, legs_of(state, way), heeds_nights=heeds_nights)


def unnamed_secrets(state: State, aim: Aim, way: Sequence[Id]) -> list[str]:
    """Return the names of the secret places on that way that the line did not name itself."""
    typed = aim.ids(state)
    secret_places = (place for place in way if state.topics[place].secret)
    return [state.topics[place].name for place in secret_places if place not in typed]


def set_out(state: State, aim: Aim, way: list[Id], is_sent: bool, heeds_nights: bool) -> Outcomes:
    """Yield the choice of that way, after any objection to it.

    A band that `is_sent` moves whenever time passes, while the table follows another.
    """
    if not way:
        yield AgainstRoutes.ALREADY_THERE(text=state.place_name)
        return
    if secrets := unnamed_secrets(state, aim, way):
        yield AgainstRoutes.THROUGH_A_SECRET(text=secrets[0])
    minutes = time_for(state, stages_of(state, way, heeds_nights))
    yield WayChosen(tuple(named(state, place) for place in way), minutes, is_sent)


def progress(state: State, stages: Sequence[Stage], end: int, fills: bool) -> Outcomes:
    """Yield where those stages have led by the minute `end`.

    The players learn of each secret route taken, and each secret source reached. A source is a
    supply that is free at a place: with `fills`, the band has its fill there.
    """
    arrivals: list[Arrival] = []
    stays: list[Stay] = []
    sources_found: list[SourceFound] = []
    clock = state.clock
    road = None  # the leg that they are partway along at the end, if any
    for stage in stages:
        leg = stage.road
        origin = named(state, leg.origin)
        to = named(state, leg.to)
        if clock < min(stage.departs, end):  # they wait for the morning
            stays.append(Stay(origin, until=stage.departs))
        if stage.departs >= end:
            break
        route = state.routes.get(route_key(leg.origin, leg.to))
        # The players learn of a secret route as they set foot on it, when none of it is `gone` yet.
        if route and route.secret and not leg.gone:
            yield RouteTold((origin, to), route.minutes, route.paces, text="", new=())
        if stage.arrives > end:
            gone = leg.gone + end - stage.departs
            road = Road(leg.origin, leg.to, gone=gone, left=stage.arrives - end, paces=leg.paces)
            break
        clock = stage.arrives
        sources_found += _secret_sources(state, to)
        filled = tuple(state.topics[leg.to].sources) if fills else ()
        arrivals.append(Arrival(to, clock, filled))

    earlier_road = state.band.road
    yield Journeyed(
        origin=state.band.is_at,
        arrivals=tuple(arrivals),
        road=road,
        toward=state.topics[road.to].name if road else "",
        turns_back=earlier_road is not None and earlier_road.to != stages[0].road.to,
        stays=tuple(stays),
    )
    yield from dict.fromkeys(sources_found)  # once each, though a place may be passed twice


def _secret_sources(state: State, place: Named) -> Iterator[SourceFound]:
    for supply, is_secret in state.topics[place.subject].sources.items():
        if is_secret:
            yield SourceFound(place.subject, place.name, supply, is_there=True)
