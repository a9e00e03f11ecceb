"""The routine, edited as a whole day: a strip of 24 hours for each meal, sleep, use and draw.

A use is a thing that is used up each day, and a draw is a daily roll on a random table.

Each hour of a strip holds a draft: the `routine` line that a tap plays, which has that hour added
or removed. Hours here go from 0 to 23; the routine itself has minutes of the day.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from attrs import evolve, frozen

from events.base import DAY, HOUR
from tracker import words
from tracker.features.routes.timetable import within
from tracker.features.travel.drafts import written_hours
from tracker.features.travel.panels import part_title
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.icons import ICONS
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _, ngettext
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.voice import verb_of

HOURS = range(DAY // HOUR)
Minutes = Sequence[int]  # of the day


class Cell(NamedTuple):
    """One hour of a strip."""

    is_on: bool
    draft: Draft | None  # None if a tap can't change it, as in the middle of the night


class DayStretch(NamedTuple):
    is_asleep: bool
    hours: int


@frozen
class DayStrip:
    title: str
    summary: str  # its hours, in words
    cells: list[Cell]
    buttons: list[Button]
    kind: str  # meal, sleep, use or draw
    icon: str
    is_secret: bool = False


@pane
def routine(board: Board, asked: Query) -> str:
    night = board.state.band.routine.get("sleep")
    # A night is (bedtime, waking). The modulo covers one that crosses midnight.
    minutes_asleep = (night[1] - night[0]) % DAY if night else 0
    sleep = _sleep(board)
    return board.draw(
        "road_routine",
        night=sleep,
        stretches=_stretches(sleep),
        strips=[*_meals(board), *_uses(board), *_draws(board)],
        march=words.duration(DAY - minutes_asleep),
        hour_now=board.state.clock % DAY // HOUR,
    )


def _stretches(sleep: DayStrip) -> list[DayStretch]:
    """Cut the day into sleep and march."""
    hours = groupby(cell.is_on for cell in sleep.cells)
    return [DayStretch(is_asleep, len(list(run))) for is_asleep, run in hours]


def toggled(minutes: Minutes, hour: int) -> list[int]:
    """Return those times less any in that hour; or, if none is, with that hour added."""
    others = [minute for minute in minutes if minute // HOUR != hour]
    if len(others) < len(minutes):
        return others
    return sorted([*minutes, hour * HOUR])


def _cells(minutes: Minutes, draft_for: Callable[[Minutes], Draft]) -> list[Cell]:
    taken = {minute // HOUR for minute in minutes}
    return [Cell(hour in taken, draft_for(toggled(minutes, hour))) for hour in HOURS]


def _listed(minutes: Minutes) -> str:
    return ", ".join(map(words.hour, minutes)) or _("none")


def _button_to_edit(board: Board, draft: Draft, label: str) -> list[Button]:
    buttons = board.buttons.for_draft(draft, label)
    return [evolve(button, opens_its_card=True, icon="pencil") for button in buttons]


def _button_to_play(board: Board, draft: Draft, label: str, icon: str) -> list[Button]:
    return [evolve(button, icon=icon) for button in board.buttons.for_draft(draft, label)]


def _meals(board: Board) -> Iterator[DayStrip]:
    """In a game played without survival, nobody gets hungry, and meals are not shown."""
    if not board.state.is_on("survival"):
        return
    for meal, gauge in board.state.ruleset.meals.items():
        yield _meal(board, meal, icon=ICONS.get(verb_of(gauge, "en"), "utensils"))


def _meal(board: Board, meal: str, icon: str) -> DayStrip:
    band = board.state.band
    minutes = band.routine.get(meal, ())
    limit = band.meal_limits.get(meal)

    def draft_for(new: Minutes, most: int | None = limit) -> Draft:
        return Draft.of("routine", part=meal, hours=written_hours(new), limit=most if new else None)

    summary = _listed(minutes)
    buttons = _button_to_edit(board, draft_for(minutes), _("Give exact hours"))
    if limit:
        most = ngettext("at most {n} point each", "at most {n} points each", limit)
        summary = words.annotated(summary, most)
        buttons += _button_to_play(board, draft_for(minutes, None), _("Full rations"), "plus")
    elif minutes:
        buttons += _button_to_play(board, draft_for(minutes, 1), _("Short rations"), "minus")
    title = part_title(board.voice, meal)
    return DayStrip(title, summary, _cells(minutes, draft_for), buttons, kind="meal", icon=icon)


def _sleep(board: Board) -> DayStrip:
    night = board.state.band.routine.get("sleep", ())

    def draft_for(new: Minutes) -> Draft:
        return Draft.of("routine", part="sleep", night=written_hours(new, "-"))

    cells = []
    for hour in HOURS:
        new = night_after_a_tap(night, hour)
        cells.append(Cell(_is_slept_in(night, hour), None if new is None else draft_for(new)))
    buttons = _button_to_edit(board, draft_for(night), _("Give exact hours"))
    if night:
        buttons += _button_to_play(board, draft_for(()), _("No sleep"), "x")
    summary = "–".join(map(words.hour, night)) or _("none")
    title = part_title(board.voice, "sleep")
    return DayStrip(title, summary, cells, buttons, kind="sleep", icon="moon")


def _is_slept_in(night: Minutes, hour: int) -> bool:
    """Does the night cover any of that hour?"""
    if not night:
        return False
    return night[0] // HOUR == hour or within(hour * HOUR, tuple(night))


def night_after_a_tap(night: Minutes, hour: int) -> Minutes | None:
    """Return the night's two ends once that hour is tapped, or None if that would change nothing.

    A night is all of one piece. So only its first and last hours can be removed, and any other
    hour is added by stretching the nearer end to it.
    """
    start = hour * HOUR
    end = (start + HOUR) % DAY
    if not night:
        return start, end
    bedtime, waking = night
    if _is_slept_in(night, hour):
        is_first = hour == bedtime // HOUR
        is_last = hour == (waking - 1) % DAY // HOUR  # waking at 6:00, the last hour slept is 5
        if is_first and is_last:
            return ()
        if is_first:
            return end, waking
        return (bedtime, start) if is_last else None
    is_nearer_bedtime = (bedtime - start) % DAY <= (end - waking) % DAY
    longer = (start, waking) if is_nearer_bedtime else (bedtime, end)
    return None if longer[0] == longer[1] else longer  # it can't last the whole day


def _uses(board: Board) -> Iterator[DayStrip]:
    for thing, use in board.state.band.uses.items():
        yield _use(board, board.voice.supply(thing), use.count, use.hours)


def _use(board: Board, thing: str, count: int, minutes: Minutes) -> DayStrip:
    def draft_for(new: Minutes) -> Draft:
        if not new:
            return Draft.of("routine", part="use", thing=thing, count=spelled("none"))
        return Draft.of("routine", part="use", thing=thing, count=count, hours=written_hours(new))

    buttons = _button_to_edit(board, draft_for(minutes), _("Change how many"))
    buttons += _button_to_play(board, draft_for(()), _("Stop it"), "x")
    summary = _("{n} at {hours}", n=count, hours=_listed(minutes))
    cells = _cells(minutes, draft_for)
    return DayStrip(words.capital(thing), summary, cells, buttons, kind="use", icon="package")


def _draws(board: Board) -> Iterator[DayStrip]:
    for key, drawn in board.state.draws.items():
        yield _draw(board, board.state.tables[key].name, drawn.hours, drawn.secret)


def _draw(board: Board, table: str, minutes: Minutes, is_secret: bool) -> DayStrip:
    def draft_for(new: Minutes) -> Draft:
        return Draft.of("routine", part="draw", table=table, hours=written_hours(new))

    buttons = _button_to_edit(board, draft_for(minutes), _("Give exact hours"))
    buttons += _button_to_play(board, draft_for(()), _("Stop it"), "x")
    cells = _cells(minutes, draft_for)
    return DayStrip(
        table, _listed(minutes), cells, buttons, kind="draw", icon="table-2", is_secret=is_secret
    )
