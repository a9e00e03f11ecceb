"""Where each place goes on a map.

The routes are laid one by one, oldest first, and each only nudges what is already there. So a new
one moves little, and a map that lacks the secret routes has no gap where they would be. The nudge
is stress majorization: two places should be as far apart as the way between them is long.
"""

import cmath
import math
from functools import lru_cache
from itertools import combinations

from events.base import DAY
from events.ids import Id

Laid = tuple[Id, Id, int]  # a route's two ends, and its minutes
SWEEPS = 4  # over all places, after each route
DIRECTIONS = [cmath.rect(1, turn * math.tau / 12) for turn in range(12)]
BETWEEN_ISLANDS = 1.6
CLOSEST = 0.85  # that two places may come, where a short route is 1


def _length(minutes: int) -> float:
    """A longer route is drawn longer, but never so that an hour's walk has no room for its name."""
    return 1 + min(0.8, math.log1p(minutes / DAY) / 3)


@lru_cache(maxsize=8)
def laid_out(routes: tuple[Laid, ...]) -> dict[Id, complex]:
    at: dict[Id, complex] = {}
    apart: dict[Id, dict[Id, float]] = {}  # by the shortest way, for places that one joins
    for one, other, minutes in routes:
        one, other = (other, one) if other in at and one not in at else (one, other)
        if one not in at:
            at[one] = complex(0, max((z.imag + BETWEEN_ISLANDS for z in at.values()), default=0))
        if other not in at:
            around = (at[one] + direction * _length(minutes) for direction in DIRECTIONS)
            at[other] = min(around, key=lambda z: round(_crowding(at, z), 6))
        must_unfold = other in apart.get(one, ()) and _clear_the_way(at, at[one], at[other])
        _join(apart, one, other, _length(minutes))
        for _sweep in range(SWEEPS * (5 if must_unfold else 1)):
            for place in reversed(apart[one]):
                at[place] = _eased(at, place, apart[place])
    _spread(at)
    return at


def _crowding(at: dict[Id, complex], spot: complex) -> float:
    return sum(1 / (abs(spot - z) ** 2 + 0.01) for z in at.values())


def _clear_the_way(at: dict[Id, complex], start: complex, end: complex) -> bool:
    """Places in a straight line would stay so, and hide a route that closes a loop over them."""
    course, has_moved = end - start or 1, False
    for place, z in at.items():
        seen = (z - start) / course
        if z not in (start, end) and 0 < seen.real < 1 and abs(seen.imag * course) < 0.1:
            at[place] += course / abs(course) * (-1j if seen.imag < -1e-9 else 1j) * CLOSEST / 2
            has_moved = True
    return has_moved


def _join(apart: dict[Id, dict[Id, float]], one: Id, other: Id, length: float) -> None:
    from_one, from_other = (dict(apart.setdefault(end, {end: 0})) for end in (one, other))
    for here, to_one in from_one.items():
        for there, to_other in from_other.items():
            if to_one + length + to_other < apart[here].get(there, math.inf):
                apart[here][there] = apart[there][here] = to_one + length + to_other


def _eased(at: dict[Id, complex], place: Id, wanted: dict[Id, float]) -> complex:
    """The mean of where each other place would have it, the nearest counting most."""
    here, total, weights = at[place], 0j, 0.0
    for other, distance in wanted.items():
        if distance:
            gap, weight = here - at[other] or 1j, distance**-2
            total += weight * (at[other] + distance * gap / abs(gap))
            weights += weight
    return total / weights


def _spread(at: dict[Id, complex]) -> None:
    """Push apart any two that would overlap, as two islands' places may."""
    for _sweep in range(SWEEPS * 4):
        for one, other in combinations(at, 2):
            if abs(gap := at[other] - at[one] or 1j) < CLOSEST:
                push = gap / abs(gap) * (CLOSEST - abs(gap)) / 2
                at[one], at[other] = at[one] - push, at[other] + push
