"""The geometry of a recap's charts, which the templates draw as SVG. `plotter.py` gives the data.

A chart has one strip for each meter that moved. Left to right is game time or, in a session where
none passed, the entries one by one. As always in SVG, y grows downwards.

A meter is a value such as hit points, hunger or a supply. A chapter is one session. A `Mark` is a
point in it: the game minute (`clock`), and how many entries had been read by then (`seen`).
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from events.base import DAY, HOUR
from tracker import words
from tracker.recap.model import Chapter, Chart, Mark, Series

# The size of a strip in its own units, which the page stretches.
WIDTH = 300
HEIGHT = 100
MARGIN = 6  # before the first minute and after the last, where a fight that takes no time shows
MARKS = 4  # the most times that are marked along a strip
NARROWEST = 26  # characters that fit along a strip, on the narrowest card
LONGEST_LABEL = NARROWEST // 2  # characters, for a time
# The round intervals at which times may be marked.
_SPACINGS = (HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, *(n * DAY for n in (1, 2, 5, 10, 30, 100, 365)))


class Strip(NamedTuple):
    """One meter over a session, ready to draw."""

    label: str
    last: str  # its final value
    line: str  # an SVG path
    above: str  # the path round the area between the line and 0, where the line is above
    below: str  # the same where it is below, or "" if it never is
    scale: list[tuple[float, str]]  # the y of each level line, with its value


class AxisMark(NamedTuple):
    """A time that is marked along a strip."""

    x: float
    label: str  # empty where there is no room for it
    anchor: str  # in SVG's terms: the part of the label that stands at x


def x_of(chapter: Chapter, mark: Mark) -> float:
    """Place a point of the session along a strip."""
    start = chapter.start
    end = chapter.end
    if end.clock > start.clock:
        share = (mark.clock - start.clock) / (end.clock - start.clock)
    else:
        share = max(0, mark.seen - start.seen) / max(1, end.seen - start.seen)
    return round(MARGIN + share * (WIDTH - 2 * MARGIN), 1)


def marks(chapter: Chapter) -> list[AxisMark]:
    """Mark a few round times. Each label stays within the strip, and clear of the one before."""
    placed = []
    free_from = 0.0  # the x at which there is room for another label
    for clock in _round_times(chapter):
        x = x_of(chapter, Mark(clock, seen=0))
        label = _time_label(clock)
        size = len(label) * WIDTH / NARROWEST
        if x < size / 2:
            anchor, left = "start", x
        elif x > WIDTH - size / 2:
            anchor, left = "end", x - size
        else:
            anchor, left = "middle", x - size / 2

        if label and left >= free_from:
            free_from = left + size + WIDTH / NARROWEST  # with a gap of one character
        else:
            label = ""
        placed.append(AxisMark(x, label, anchor))
    return placed


def _time_label(clock: int) -> str:
    """Word a midnight by its date, and any other time by its hour."""
    is_midnight = clock % DAY == 0
    text = words.short_date(clock) if is_midnight else words.hour(clock)
    if len(text) > LONGEST_LABEL:
        return text[: LONGEST_LABEL - 1] + "…"
    return text


def _round_times(chapter: Chapter) -> range:
    """Choose a few midnights or, in a short session, a few round hours."""
    start = chapter.start.clock
    end = chapter.end.clock
    if end <= start:
        return range(0)
    spacing = _spacing_for(end - start)
    first = (start + spacing - 1) // spacing * spacing  # rounded up to a multiple of the spacing
    return range(first, end + 1, spacing)


def _spacing_for(minutes: int) -> int:
    """Find the shortest round interval that gives no more than `MARKS` marks in that time."""
    for spacing in _SPACINGS:
        if minutes < MARKS * spacing:
            return spacing
    spacing = _SPACINGS[-1]
    while minutes >= MARKS * spacing:
        spacing *= 2
    return spacing


def widest_label(chart: Chart) -> int:
    """Count the characters that the values on a chart's scales may take, with room for a sign."""
    numbers = []
    for series in chart.series:
        numbers += [series.meter.lowest, series.meter.highest]
        numbers += [point.value for point in series.points]
    return len(str(max(map(abs, numbers)))) + 1


def strip(chapter: Chapter, series: Series) -> Strip:
    """Lay out one meter's line, the areas between it and 0, and its scale."""
    meter = series.meter
    first, *changes = series.points
    values = [point.value for point in series.points]
    lowest = min(meter.lowest, *values)
    highest = max(meter.highest, *values)
    baseline = max(lowest, min(0, highest))  # 0, or the value in range that is nearest to it

    @cache
    def y_of(value: int) -> float:
        return round(HEIGHT * (highest - value) / (highest - lowest), 1)

    # A meter that was there from the start begins at the edge, before the margin.
    left = 0 if first.mark == chapter.start else x_of(chapter, first.mark)
    columns: dict[int, list[int]] = defaultdict(list)  # the values taken at each whole x
    for mark, value in changes:
        columns[round(x_of(chapter, mark))].append(value)

    def line(height: Callable[[int], float]) -> str:
        return f"M{left} {height(first.value)}{_steps(columns, height)}H{WIDTH}"

    back_along_the_baseline = f"V{y_of(baseline)}H{left}Z"
    # Each area is the line, clamped to one side of the baseline, and then closed along it.
    above = line(lambda value: y_of(max(baseline, value))) + back_along_the_baseline
    below = ""
    if min(values) < 0:
        below = line(lambda value: y_of(min(baseline, value))) + back_along_the_baseline

    show = words.signed if lowest < 0 else str
    scale = [(y_of(highest), show(highest)), (y_of(lowest), show(lowest))]
    if lowest < baseline < highest:
        is_clear_of_the_others = HEIGHT * 0.3 < y_of(baseline) < HEIGHT * 0.7
        scale.append((y_of(baseline), show(baseline) if is_clear_of_the_others else ""))

    return Strip(
        label=words.capital(meter.label),
        last=show(values[-1]),
        line=line(y_of),
        above=above,
        below=below,
        scale=scale,
    )


def _steps(columns: dict[int, list[int]], height: Callable[[int], float]) -> str:
    """Write a staircase as SVG path commands: across to each x (`H`), then up or down (`V`).

    Of several changes at one x, only the lowest, the highest and the last are drawn.
    """
    commands = []
    for x, values in columns.items():
        commands.append(f"H{x}")
        last = height(values[-1])
        bottom = height(min(values))
        top = height(max(values))
        if bottom != last:
            commands.append(f"V{bottom}")
        if top not in (bottom, last):
            commands.append(f"V{top}")
        commands.append(f"V{last}")
    return "".join(commands)
