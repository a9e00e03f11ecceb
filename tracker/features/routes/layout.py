"""Where each place goes on a map.

The routes are laid one by one, oldest first, and each only nudges what is already there. So a new
one moves little, and a map that lacks the secret routes has no gap where they would be. The nudge
is stress majorization: two places should be as far apart as the way between them is long.

A position is a complex number, x + yj. So `abs(a - b)` is a distance, `v / abs(v)` is a direction,
and multiplying by `1j` makes a quarter turn. A short route is 1 long.
"""

import cmath
import math
from functools import lru_cache
from itertools import combinations

from events.base import DAY
from events.ids import Id

Laid = tuple[Id, Id, int]  # a route's two ends, and its minutes
Positions = dict[Id, complex]
Distances = dict[Id, dict[Id, float]]  # by the shortest way, for each two places that a way joins

SWEEPS = 4  # how many times every place is nudged, after each route is laid
SWEEPS_TO_UNFOLD = 20  # that many instead, if places had to be pushed off the new route's line
SWEEPS_TO_SPREAD = 16  # how many times places that overlap are pushed apart, at the end
DIRECTIONS = [cmath.rect(1, turn * math.tau / 12) for turn in range(12)]  # to try for a new place
BETWEEN_ISLANDS = 1.6  # an island is a group of places that no route joins to the others
CLOSEST = 0.85  # the least distance between two places
MOST_EXTRA_LENGTH = 0.8  # the longest route is drawn this much longer than the shortest
ON_THE_LINE = 0.1  # a place that is nearer than this to a route would hide it
ROUNDING_ERROR = 1e-9


def _length(minutes: int) -> float:
    """Return how long a route is drawn: never so short that an hour's walk has no room for text.

    An hour's route is about 1 long, a day's 1.2, and one of ten days or more 1.8.
    """
    return 1 + min(MOST_EXTRA_LENGTH, math.log1p(minutes / DAY) / 3)


@lru_cache(maxsize=8)
def laid_out(routes: tuple[Laid, ...]) -> Positions:
    """Return a position for each end of those routes."""
    positions: Positions = {}
    distances: Distances = {}
    for one, other, minutes in routes:
        length = _length(minutes)
        if other in positions and one not in positions:
            one, other = other, one  # so that a new place is `other`, and is put beside `one`
        if one not in positions:
            positions[one] = _below_all(positions)
        if other not in positions:
            positions[other] = _roomiest_around(positions, positions[one], length)

        sweeps = SWEEPS
        closes_a_loop = other in distances.get(one, ())
        if closes_a_loop and _clear_the_way(positions, positions[one], positions[other]):
            sweeps = SWEEPS_TO_UNFOLD
        _add_route(distances, one, other, length)
        for _sweep in range(sweeps):
            for place in reversed(distances[one]):  # each place of this island
                positions[place] = _nudged(positions, place, distances[place])
    _spread(positions)
    return positions


def _below_all(positions: Positions) -> complex:
    """Return where a new island begins."""
    below_each = (position.imag + BETWEEN_ISLANDS for position in positions.values())
    return complex(0, max(below_each, default=0))


def _roomiest_around(positions: Positions, centre: complex, distance: float) -> complex:
    """Return the least crowded spot at that distance from the centre."""

    def crowding(spot: complex) -> float:
        # The 0.01 avoids a division by 0. Rounded, equal spots tie and the first is taken.
        total = sum(1 / (abs(spot - position) ** 2 + 0.01) for position in positions.values())
        return round(total, 6)

    return min((centre + direction * distance for direction in DIRECTIONS), key=crowding)


def _clear_the_way(positions: Positions, start: complex, end: complex) -> bool:
    """Push aside each place that lies on the line from start to end. Say whether any did.

    Places in a straight line would stay so, and hide a route that closes a loop over them.
    """
    line = (end - start) or 1
    has_moved = False
    for place, position in positions.items():
        if position in (start, end):
            continue
        # Its real part is how far along the line the place is, from 0 to 1; the other, how far off.
        relative = (position - start) / line
        if 0 < relative.real < 1 and abs(relative.imag * line) < ON_THE_LINE:
            quarter_turn = -1j if relative.imag < -ROUNDING_ERROR else 1j
            positions[place] += line / abs(line) * quarter_turn * CLOSEST / 2
            has_moved = True
    return has_moved


def _add_route(distances: Distances, one: Id, other: Id, length: float) -> None:
    """Update the distance of each two places whose shortest way now takes that route."""
    from_one = dict(distances.setdefault(one, {one: 0}))
    from_other = dict(distances.setdefault(other, {other: 0}))
    for here, to_one in from_one.items():
        for there, to_other in from_other.items():
            by_this_route = to_one + length + to_other
            if by_this_route < distances[here].get(there, math.inf):
                distances[here][there] = by_this_route
                distances[there][here] = by_this_route


def _nudged(positions: Positions, place: Id, wanted: dict[Id, float]) -> complex:
    """Return the mean of where each other place would have this one, the nearest counting most.

    `wanted` is how far it should be from each.
    """
    here = positions[place]
    total = 0j
    total_weight = 0.0
    for other, distance in wanted.items():
        if distance:  # it is 0 from itself
            gap = (here - positions[other]) or 1j  # any direction will do, if they coincide
            weight = distance**-2
            total += weight * (positions[other] + distance * gap / abs(gap))
            total_weight += weight
    return total / total_weight


def _spread(positions: Positions) -> None:
    """Push apart any two places that would overlap, as those of two islands may."""
    for _sweep in range(SWEEPS_TO_SPREAD):
        for one, other in combinations(positions, 2):
            gap = (positions[other] - positions[one]) or 1j
            if abs(gap) < CLOSEST:
                push = gap / abs(gap) * (CLOSEST - abs(gap)) / 2
                positions[one] -= push
                positions[other] += push
