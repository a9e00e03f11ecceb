"""Saying what today is, or changing the calendar. Neither passes any time.

A campaign counts its own days, from 1. A calendar is tied to them by one date (its `year`, `month`
and `day`) and by `on_day`, the campaign's day that has that date.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `bare` drops case and accents.
"""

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
    month: int  # its index among the calendar's months
    day: int

    is_play = False


@decides
def set_date(state: State, request: SetDate, dice: Dice) -> Outcomes:
    """Give today that date. The whole calendar slides, so each date keeps its weekday and moons."""
    calendar = state.calendar
    # A correction may have taken away the calendar that had this month.
    if not calendar or request.month >= len(calendar.months):
        raise Impossible(AgainstCalendar.NO_CALENDAR())
    date = Date(request.year, request.month, request.day)
    yield from change_calendar(state, _slid(calendar, date, onto=_day_at(state.clock)))


def _day_at(minute: int) -> int:
    """The campaign's day that has that minute."""
    return minute // DAY + 1


def _slid(calendar: Calendar, date: Date, onto: int) -> Calendar:
    """The same calendar, tied so that this date falls on that day of the campaign."""
    days_later = onto - day_of(calendar, date)
    return attrs.evolve(calendar, on_day=calendar.on_day + days_later)


def change_calendar(state: State, calendar: Calendar) -> Outcomes:
    """Put that calendar in force, and tell the GM of the dates that it changes.

    A reminder still comes after the same length of time, which may now be on another date.
    """
    before = state.calendar
    if calendar == before:
        return
    yield CalendarSet(calendar)
    if not before:
        return

    def has_a_new_date(minute: int) -> bool:
        day = _day_at(minute)
        return _named_date(before, day) != _named_date(calendar, day)

    moved = []
    for reminder in state.reminders:
        comes_once = not (reminder.daily or reminder.recurs)
        if comes_once and has_a_new_date(reminder.at):
            moved.append(Deadline(reminder.text, reminder.at))
    if moved or has_a_new_date(state.clock):
        yield Redated(before, calendar, tuple(moved))


def _named_date(calendar: Calendar, day: int) -> tuple[int, str, int]:
    """That day's year, month and day, with the month by name, so that two calendars compare."""
    date = date_of(calendar, day)
    return date.year, calendar.months[date.month].name, date.day


def anchored(state: State, read: Calendar) -> Calendar:
    """Tie a calendar that was read from a file to the campaign's days.

    The file states a date. Today gets that date if the campaign had no calendar, or if the file
    stated another when it was last read. Otherwise today keeps its date, if the calendar has it.
    """
    today = _day_at(state.clock)
    old = state.calendar
    if not old or not _give_the_same_date(old, read):
        return attrs.evolve(read, on_day=today)
    kept = attrs.evolve(read, on_day=old.on_day)
    date = _carried_over(date_of(old, today), old, read)
    return _slid(kept, date, onto=today) if date else kept


def _give_the_same_date(old: Calendar, new: Calendar) -> bool:
    """Are both tied by the same date? Its month may have been renamed or moved, but not both."""
    if (old.year, old.day) != (new.year, new.day):
        return False
    has_its_name = bare(old.months[old.month].name) == bare(new.months[new.month].name)
    return has_its_name or old.month == new.month


def _carried_over(date: Date, old: Calendar, new: Calendar) -> Date | None:
    """That date of the old calendar in the new one, or None if the new one lacks it.

    Its month is the one with the same name, or else the one in the same position.
    """
    names = [month.name for month in new.months]
    name = old.months[date.month].name
    month = date.month
    is_in_its_place = month < len(names) and names[month] == name
    # Two months may share a name, so one that is still in its position is preferred.
    if name in names and not is_in_its_place:
        month = names.index(name)
    if month >= len(names):
        return None
    days_in_the_month, _with_a_weekday = lengths(new, date.year)[month]
    return Date(date.year, month, date.day) if date.day <= days_in_the_month else None
