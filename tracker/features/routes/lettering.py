"""Where each name and each time is printed on a map, so that none lies over another.

Sizes are in the map's pixels. A text's width is estimated, generously, from its letters. A mark is
the dot that stands for a place.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

NAME_SIZE = 15  # of the type, as in drawings.css
NOTE_SIZE = 12
LINE = 16  # from one line of a label to the next
DOT = 9  # from a place's centre to the edge of its mark
GAP = 2
SHARES = (0.5, 0.42, 0.58, 0.34, 0.66)  # of a route's length, at which its time may go


class Pixel(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> Pixel:
        return Pixel(self.left + self.width // 2, self.top + self.height // 2)

    def meets(self, other: "Box") -> bool:
        if self.left >= other.right or other.left >= self.right:
            return False
        return self.top < other.bottom and other.top < self.bottom

    def grown(self, margin: int) -> "Box":
        extra = 2 * margin
        return Box(self.left - margin, self.top - margin, self.width + extra, self.height + extra)


def around(centre: Pixel, width: int, height: int) -> Box:
    return Box(centre.x - width // 2, centre.y - height // 2, width, height)


def between(one: Pixel, other: Pixel, share: float) -> Pixel:
    """Return the point that is that share of the way from one to the other."""
    return Pixel(round(one.x + (other.x - one.x) * share), round(one.y + (other.y - one.y) * share))


def width_of(text: str, size: int) -> int:
    """Estimate the width of a line, in type of that size."""
    return round(size * sum(map(_breadth, text))) + 2 * GAP


def _breadth(letter: str) -> float:
    """Return about how wide a letter is, as a share of the type's size."""
    # "W" and "F" are Unicode's wide and full-width letters, as in Chinese.
    if letter in "mwMW@…" or unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.0
    if letter in " iljtfr.,'’-":
        return 0.38
    return 0.75 if letter.isupper() else 0.58


class Lettering:
    """A map that is being lettered. It knows what room is taken."""

    def __init__(self, marks: Sequence[Box]) -> None:
        self.taken = list(marks)
        self.is_crowded = False  # some label found no room, and lies over something

    def label(self, mark: Box, width: int, height: int, heading_for: Sequence[Pixel] = ()) -> Box:
        """Find room for a label beside a mark, and take it.

        It keeps off the routes that leave for the points `heading_for`, where it can.
        """
        surroundings = mark.grown(max(width, height) + GAP)
        near = [box for box in self.taken if box.meets(surroundings)]
        sides = list(_beside(mark, width, height))
        free = [side for side in sides if not any(side.meets(box) for box in near)]
        if not free:
            self.is_crowded = True
        # Sample points along the first seven tenths of each route. The best side covers fewest.
        on_routes = [
            around(between(mark.centre, end, tenths / 10), GAP, GAP)
            for end in heading_for
            for tenths in range(1, 8)
        ]
        best = min(free or sides, key=lambda side: sum(map(side.meets, on_routes)))
        self.taken.append(best)
        return best

    def along(self, one: Pixel, other: Pixel, width: int) -> Box | None:
        """Find room for a route's time on its line, and take it. There may be none."""
        for share in SHARES:
            box = around(between(one, other, share), width, NOTE_SIZE + GAP)
            if not any(map(box.meets, self.taken)):
                self.taken.append(box)
                return box
        return None

    def extent(self) -> Box:
        """Return the smallest box that holds all of it."""
        left = min(box.left for box in self.taken)
        top = min(box.top for box in self.taken)
        right = max(box.right for box in self.taken)
        bottom = max(box.bottom for box in self.taken)
        return Box(left, top, right - left, bottom - top)


def _beside(mark: Box, width: int, height: int) -> Iterator[Box]:
    """Yield where a label may go, the best first: below, above, to each side, at each corner."""
    centred = around(mark.centre, width, height)
    below = mark.bottom
    above = mark.top - height
    to_the_right = mark.right + GAP
    to_the_left = mark.left - GAP - width
    for left, top in (
        (centred.left, below),
        (centred.left, above),
        (to_the_right, centred.top),
        (to_the_left, centred.top),
        (to_the_right, below),
        (to_the_left, below),
        (to_the_right, above),
        (to_the_left, above),
    ):
        yield Box(left, top, width, height)
