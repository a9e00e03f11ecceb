"""A character's chart: one labelled strip per meter, over game time."""

from attrs import frozen

from events.base import CharacterEvent, Event
from replay.state import Character
from tracker.recap.model import Chapter, Chart
from tracker.views.cards import Meter, meters
from tracker.voice import Voice

WIDTH, LEFT, RIGHT = 340, 8, 46
STRIP, GAP, AXIS = 30, 24, 20
MARGIN = 10  # before the first minute and after the last, where a fight that takes no time shows


class Plotter:
    """Notes each change of each player character's meters, as the state is folded."""

    def __init__(self, voice: Voice) -> None:
        self._voice, self._state = voice, (state := voice.state)
        self.series: dict[int, dict[str, list[tuple[int, int]]]] = {}
        for character in state.players:
            self._plot(character, state.clock)

    def watch(self, event: Event) -> None:
        character = isinstance(event, CharacterEvent) and self._state.characters.get(event.who)
        if character and character.player:
            self._plot(character, getattr(event, "at", self._state.clock))

    def _plot(self, character: Character, at: int) -> None:
        for meter in meters(self._voice, character):
            points = self.series.setdefault(character.id, {}).setdefault(meter.key, [])
            if not points or points[-1][1] != meter.value:
                points.append((at, meter.value))


@frozen
class Strip:
    meter: Meter
    top: int
    line: str  # an SVG path
    area: str
    zero: float  # the height of 0: below it, a gauge costs a penalty
    last: float


def x_of(chapter: Chapter, clock: int) -> float:
    share = (
        (clock - chapter.start) / (chapter.end - chapter.start)
        if chapter.end > chapter.start
        else 0.5
    )
    return round(LEFT + MARGIN + share * (WIDTH - LEFT - RIGHT - 2 * MARGIN), 1)


def height_of(chart: Chart) -> int:
    return len(chart.card.meters) * (STRIP + GAP) + AXIS


def strips(chapter: Chapter, chart: Chart) -> list[Strip]:
    return [
        _strip(
            chapter,
            meter,
            chart.series.get(meter.key) or [(chapter.start, meter.value)],
            GAP + row * (STRIP + GAP),
        )
        for row, meter in enumerate(chart.card.meters)
    ]


def _strip(chapter: Chapter, meter: Meter, points: list[tuple[int, int]], top: int) -> Strip:
    highest = max(meter.highest, *(value for _clock, value in points))

    def y_of(value: int) -> float:
        return round(top + STRIP * (highest - value) / (highest - meter.lowest), 1)

    # Changes that share a column are drawn as their extremes and their outcome.
    columns: dict[int, list[int]] = {}
    for clock, value in points[1:]:
        columns.setdefault(round(x_of(chapter, clock)), []).append(value)
    start = LEFT if points[0][0] == chapter.start else x_of(chapter, points[0][0])
    steps = "".join(
        f"H{x}"
        + "".join(
            f"V{y_of(value)}" for value in (*{min(values), max(values)} - {values[-1]}, values[-1])
        )
        for x, values in columns.items()
    )
    line = f"M{start} {y_of(points[0][1])}{steps}H{WIDTH - RIGHT}"
    return Strip(meter, top, line, f"{line}V{y_of(0)}H{start}Z", y_of(0), y_of(points[-1][1]))
