"""Saying what today is. It passes no time."""

import attrs
from attrs import frozen

from events.base import DAY
from events.calendar import Calendar, CalendarSet, Deadline, Redated
from replay.calendar import Date, date_of, day_of, lengths
from replay.spelling import bare
from replay.state import State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored_request


class AgainstCalendar(Code):
    NO_CALENDAR = "no_calendar"


@stored_request("set_date")
@frozen
class SetDate(Request):
    year: int
    month: int
    day: int

    is_play = False


@decides
def set_date(state: State, request: SetDate, dice: Dice) -> Outcomes:
    """The whole calendar slides, so each date keeps its weekday and its moons."""
    calendar = state.calendar
    if not calendar or request.month >= len(calendar.months):
        raise Impossible(AgainstCalendar.NO_CALENDAR())
    date = Date(request.year, request.month, request.day)
    if ahead := day_of(calendar, date) - state.clock // DAY - 1:
        yield from change_calendar(state, attrs.evolve(calendar, on_day=calendar.on_day - ahead))


def change_calendar(state: State, calendar: Calendar) -> Outcomes:
    """A reminder keeps its wait, and so may come on another date: the GM is told."""
    if calendar == (before := state.calendar):
        return
    yield CalendarSet(calendar)
    if not before:
        return

    def moves(clock: int) -> bool:
        day = clock // DAY + 1
        return _named_date(before, day) != _named_date(calendar, day)

    moved = tuple(
        Deadline(r.text, r.at) for r in state.reminders if not (r.daily or r.recurs) and moves(r.at)
    )
    if moved or moves(state.clock):
        yield Redated(before, calendar, moved)


def _named_date(calendar: Calendar, day: int) -> tuple[int, str, int]:
    date = date_of(calendar, day)
    return date.year, calendar.months[date.month].name, date.day


def anchored(state: State, read: Calendar) -> Calendar:
    """A file's calendar, tied to the campaign. Today keeps its date unless the file's changed."""
    today, old = state.clock // DAY + 1, state.calendar

    def named(calendar: Calendar) -> tuple[int, str, int]:
        return calendar.year, bare(calendar.months[calendar.month].name), calendar.day

    if not old or (
        named(old) != named(read)
        and (old.year, old.month, old.day) != (read.year, read.month, read.day)
    ):
        return attrs.evolve(read, on_day=today)
    kept, (year, month, day) = attrs.evolve(read, on_day=old.on_day), date_of(old, today)
    names, name = [each.name for each in read.months], old.months[month].name
    month = month if names[month : month + 1] == [name] or name not in names else names.index(name)
    if month < len(names) and day <= lengths(read, year)[month][0]:
        return attrs.evolve(kept, on_day=kept.on_day + today - day_of(kept, Date(year, month, day)))
    return kept
