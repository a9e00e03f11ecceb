"""The times at which a reminder is still to come."""

import math
from collections.abc import Iterator
from itertools import count

from events.base import DAY
from events.calendar import Calendar
from events.reminders import Recurrence
from replay.calendar import date_of, day_of, lengths, numbered
from replay.reminders import Reminder
from replay.state import State

YEARS = 20  # looked ahead: more than one line can cover, or than lie between two leap days


def times_of(state: State, reminder: Reminder) -> Iterator[int]:
    if not reminder.recurs:
        return count(reminder.at, DAY) if reminder.daily else iter([reminder.at])
    if every := reminder.recurs.every:
        return count(reminder.at + max(0, (state.clock - reminder.at) // every + 1) * every, every)
    return by_the_calendar(state, reminder.recurs)


def by_the_calendar(state: State, recurs: Recurrence) -> Iterator[int]:
    """None, if the calendar no longer has that moon or that date."""
    if calendar := state.calendar:
        days = (_moons if recurs.moon else _anniversaries)(calendar, recurs, state.clock // DAY + 1)
        yield from (at for day in days if (at := (day - 1) * DAY + recurs.hour) > state.clock)


def _moons(calendar: Calendar, recurs: Recurrence, today: int) -> Iterator[int]:
    """The first day of each spell for which `status` shows that phase, an eighth of the cycle."""
    for moon in (moon for moon in calendar.moons if moon.name == recurs.moon):
        start = calendar.on_day + moon.new + moon.cycle * (recurs.is_full / 2 - 1 / 16)
        latest = None
        for turn in count(math.floor((today - start) / moon.cycle) - 1):
            if (day := math.ceil(start + turn * moon.cycle)) != latest:
                yield (latest := day)


def _anniversaries(calendar: Calendar, recurs: Recurrence, today: int) -> Iterator[int]:
    names, this_year = [month.name for month in calendar.months], date_of(calendar, today).year
    for year in range(this_year, this_year + YEARS) if recurs.month in names else ():
        date = numbered(calendar, year, names.index(recurs.month), recurs.day)
        if (year or calendar.has_year_zero) and date.day <= lengths(calendar, year)[date.month][0]:
            yield day_of(calendar, date)
