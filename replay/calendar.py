"""The calendar, and the date that it gives each day of the campaign."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from events.calendar import Calendar, CalendarSet, Cycle, Moon
from replay.projection import folds, shown_whole

if TYPE_CHECKING:
    from replay.state import State

shown_whole(CalendarSet)


@folds(CalendarSet)
def calendar_set(state: State, event: CalendarSet) -> None:
    state.calendar = event.calendar


class Date(NamedTuple):
    year: int
    month: int
    day: int


def _falls_in(years: tuple[Cycle, ...], year: int) -> bool:
    return next((not c.denies for c in years if (year - c.offset) % c.every == 0), False)


@lru_cache(maxsize=8192)
def lengths(calendar: Calendar, year: int) -> tuple[tuple[int, int], ...]:
    """For each month of that year: its days, and how many of them have a weekday."""
    counted = year + 1 if year < 0 and not calendar.has_year_zero else year
    found = []
    for number, month in enumerate(calendar.months):
        leaps = [d for d in calendar.leap_days if d.month == number and _falls_in(d.years, counted)]
        comes = not month.years or _falls_in(month.years, counted)
        in_week = month.days + sum(leap.in_week for leap in leaps) if month.in_week else 0
        found.append((month.days + len(leaps), in_week) if comes else (0, 0))
    return tuple(found)


def _years(calendar: Calendar, first: int, end: int) -> Iterator[int]:
    return (year for year in range(first, end) if year or calendar.has_year_zero)


@lru_cache(maxsize=1024)
def _since_new_year(calendar: Calendar, date: Date, weekdays: bool) -> int:
    """Days, or only those that have a weekday, since the calendar's own year began."""
    low, high = sorted((calendar.year, date.year))
    years = sum(
        month[weekdays] for y in _years(calendar, low, high) for month in lengths(calendar, y)
    )
    months = lengths(calendar, date.year)
    within = sum(month[weekdays] for month in months[: date.month]) + min(
        date.day - 1, months[date.month][weekdays]
    )
    return within + (years if date.year > calendar.year else -years)


def days_since_its_date(calendar: Calendar, date: Date, weekdays: bool = False) -> int:
    own = Date(calendar.year, calendar.month, calendar.day)
    return _since_new_year(calendar, date, weekdays) - _since_new_year(calendar, own, weekdays)


def day_of(calendar: Calendar, date: Date) -> int:
    """The day of the campaign that has that date."""
    return calendar.on_day + days_since_its_date(calendar, date)


@lru_cache(maxsize=1024)
def date_of(calendar: Calendar, day: int) -> Date:
    year, left = calendar.year, day - day_of(calendar, Date(calendar.year, 0, 1))
    while left < 0:
        year -= 1 if year != 1 or calendar.has_year_zero else 2
        left += sum(days for days, _in_week in lengths(calendar, year))
    while True:
        for month, (days, _in_week) in enumerate(lengths(calendar, year)):
            if left < days:
                return Date(year, month, left + 1)
            left -= days
        year += 1 if year != -1 or calendar.has_year_zero else 2


def weekday_of(calendar: Calendar, date: Date) -> str | None:
    if not calendar.weekdays or date.day > lengths(calendar, date.year)[date.month][1]:
        return None
    since = calendar.weekday + days_since_its_date(calendar, date, weekdays=True)
    return calendar.weekdays[
        (date.day - 1 if calendar.weeks_restart else since) % len(calendar.weekdays)
    ]


def season_of(calendar: Calendar, date: Date) -> str | None:
    seasons = sorted(calendar.seasons, key=lambda season: (season.month, season.day))
    begun = [season for season in seasons if (season.month, season.day) <= date[1:]]
    return (begun or seasons)[-1].name if seasons else None


def phase_of(calendar: Calendar, moon: Moon, day: int) -> int:
    """In eighths: 0 is new, and 4 is full."""
    return round((day - calendar.on_day - moon.new) / moon.cycle * 8) % 8
