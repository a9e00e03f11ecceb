"""Working out the times at which a reminder is still to come.

A time is a count of minutes since the campaign began. A day is a number too, and the first is 1.

A `Recurrence` is either `every` so many minutes, or an hour on certain days of the calendar.
`numbered` finds the date that bears a number in a month, stepping over leap days that have a name
instead.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import count, islice, takewhile

from events.base import DAY
from events.calendar import Calendar
from events.reminders import LAST_DAY, Recurrence
from replay.calendar import Date, date_of, day_of, lengths, numbered, season_of, weekday_of
from replay.reminders import Reminder
from replay.state import State

# How far ahead we look. It is longer than any one line can last, and than any wait for a leap day.
YEARS_AHEAD = 20


def times_of(state: State, reminder: Reminder) -> Iterator[int]:
    """Give the minutes at which it is still to come, in order. There may be no end to them."""
    recurs = reminder.recurs
    if not recurs:
        if reminder.daily:
            return count(reminder.at, step=DAY)
        return iter([reminder.at])
    if recurs.every:
        # If it was set for minute 100, every 60, then by minute 170 it has come twice: next is 220.
        times_gone_by = max(0, (state.clock - reminder.at) // recurs.every + 1)
        return count(reminder.at + times_gone_by * recurs.every, step=recurs.every)
    if recurs.stride:  # such as every other Friday, which is counted from its first time
        since_the_first = by_the_calendar(state.calendar, recurs, after=reminder.at - 1)
        every_nth = islice(since_the_first, 0, None, recurs.stride)
        return (at for at in every_nth if at > state.clock)
    return by_the_calendar(state.calendar, recurs, after=state.clock)


def by_the_calendar(calendar: Calendar | None, recurs: Recurrence, after: int) -> Iterator[int]:
    """Yield its hour on each day that fits, later than the minute `after`.

    No day fits if the calendar has changed, and no longer has such a day.
    """
    if not calendar:
        return
    for day in _days(calendar, recurs, today=after // DAY + 1):
        at = (day - 1) * DAY + recurs.hour
        if at > after and _is_in_its_part_of_the_year(calendar, recurs, day):
            yield at


def _days(calendar: Calendar, recurs: Recurrence, today: int) -> Iterable[int]:
    """Give the days of the right kind, in order. The first few may be before today."""
    days_in_a_year = max(366, sum(month.days for month in calendar.months))
    end = today + YEARS_AHEAD * days_in_a_year
    if recurs.moon:
        return takewhile(lambda day: day < end, _moons(calendar, recurs, today))
    if recurs.weekday:
        return _weekdays(calendar, recurs.weekday, range(today, end))
    if recurs.is_monthly:
        return _days_of_the_month(calendar, recurs.day, range(today, end))
    return _anniversaries(calendar, recurs, today)


def _is_in_its_part_of_the_year(calendar: Calendar, recurs: Recurrence, day: int) -> bool:
    if recurs.month:
        return calendar.months[date_of(calendar, day).month].name == recurs.month
    if recurs.season:
        return season_of(calendar, date_of(calendar, day)) == recurs.season
    return True


def _weekdays(calendar: Calendar, weekday: str, days: range) -> Iterator[int]:
    if weekday not in calendar.weekdays:
        return
    for day in days:
        if weekday_of(calendar, date_of(calendar, day)) == weekday:
            yield day


def _days_of_the_month(calendar: Calendar, number: int, days: range) -> Iterator[int]:
    """Yield the day that has that number in each month, or the last of a month that is too short.

    A feast (a month of one day, or one outside the week) is skipped, unless there is nothing else.
    """
    ordinary_months = {
        index for index, month in enumerate(calendar.months) if month.in_week and month.days > 1
    }
    day = days.start
    while day < days.stop:
        year, month, _day = date_of(calendar, day)
        first_day = day_of(calendar, Date(year, month, 1))
        length = _length_of(calendar, year, month)
        if month in ordinary_months or not ordinary_months:
            nth = length if number == LAST_DAY else numbered(calendar, year, month, number).day
            yield first_day + min(nth, length) - 1
        day = first_day + length


def _length_of(calendar: Calendar, year: int, month: int) -> int:
    days, _with_a_weekday = lengths(calendar, year)[month]
    return days


def _moons(calendar: Calendar, recurs: Recurrence, today: int) -> Iterator[int]:
    """Yield the first day of each full (or new) moon, without end.

    `status` shows a phase for an eighth of the cycle, so that begins a sixteenth before its peak.
    """
    peak = 1 / 2 if recurs.is_full else 0  # in cycles, after the new moon
    for moon in calendar.moons:
        if moon.name != recurs.moon:
            continue
        # A day on which that phase begins. `moon.new` is a new moon, in days after `on_day`.
        one_beginning = calendar.on_day + moon.new + moon.cycle * (peak - 1 / 16)
        cycles_gone_by = math.floor((today - one_beginning) / moon.cycle)
        previous_day = None
        for cycles in count(cycles_gone_by - 1):
            day = math.ceil(one_beginning + cycles * moon.cycle)
            if day != previous_day:  # a cycle may be shorter than a day
                yield day
            previous_day = day


def _anniversaries(calendar: Calendar, recurs: Recurrence, today: int) -> Iterator[int]:
    """Yield the day of a yearly reminder's date, in each year that has that date."""
    month_names = [month.name for month in calendar.months]
    if recurs.month not in month_names:
        return
    month = month_names.index(recurs.month)
    this_year = date_of(calendar, today).year
    for year in range(this_year, this_year + YEARS_AHEAD):
        if year == 0 and not calendar.has_year_zero:
            continue
        date = numbered(calendar, year, month, recurs.day)
        if date.day <= _length_of(calendar, year, month):
            yield day_of(calendar, date)
