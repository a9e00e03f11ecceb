"""The calendar, and the date that it gives each day of the campaign."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from events.calendar import Calendar, CalendarSet, Cycle, LeapDay, Moon
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def calendar_set(state: "State", event: CalendarSet) -> None:
    state.calendar = event.calendar


class Date(NamedTuple):
    year: int
    month: int
    day: int  # its place in the month, which `day_number` turns into its number


def _falls_in(years: tuple[Cycle, ...], year: int) -> bool:
    return next((not c.denies for c in years if (year - c.offset) % c.every == 0), False)


def _counted(calendar: Calendar, year: int) -> int:
    return year + 1 if year < 0 and not calendar.has_year_zero else year


def _days_apart(calendar: Calendar, year: int, month: int) -> dict[int, LeapDay]:
    """That month's leap days that are in no week, by their place in it."""
    leaps = [
        d
        for d in calendar.leap_days
        if d.month == month and _falls_in(d.years, _counted(calendar, year))
    ]
    last = calendar.months[month].days + sum(leap.in_week for leap in leaps)
    apart = [
        (last if leap.after is None else leap.after, leap) for leap in leaps if not leap.in_week
    ]
    return {after + n: leap for n, (after, leap) in enumerate(sorted(apart, key=itemgetter(0)), 1)}


def day_number(calendar: Calendar, date: Date) -> int | str:
    """Its number in the month; or its name, for a leap day that takes no number."""
    named = {at: leap.name for at, leap in _days_apart(calendar, *date[:2]).items() if leap.name}
    return named.get(date.day) or date.day - sum(at < date.day for at in named)


def numbered(calendar: Calendar, year: int, month: int, number: int) -> Date:
    """The date that has that number, which may lie past the month's end."""
    for at, leap in _days_apart(calendar, year, month).items():
        number += bool(leap.name) and at <= number
    return Date(year, month, number)


def _weekdays_before(calendar: Calendar, date: Date) -> int:
    """How many earlier days of the same month have a weekday."""
    apart = sum(at < date.day for at in _days_apart(calendar, *date[:2]))
    return min(date.day - 1 - apart, lengths(calendar, date.year)[date.month][1])


@lru_cache(maxsize=8192)
def lengths(calendar: Calendar, year: int) -> tuple[tuple[int, int], ...]:
    """For each month of that year: its days, and how many of them have a weekday."""
    counted, found = _counted(calendar, year), []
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
    within = sum(month[weekdays] for month in months[: date.month])
    within += (
        _weekdays_before(calendar, date) if weekdays else min(date.day - 1, months[date.month][0])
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
    is_apart = date.day in _days_apart(calendar, *date[:2])
    if is_apart or not (calendar.weekdays and calendar.months[date.month].in_week):
        return None
    since = calendar.weekday + days_since_its_date(calendar, date, weekdays=True)
    return calendar.weekdays[
        (_weekdays_before(calendar, date) if calendar.weeks_restart else since)
        % len(calendar.weekdays)
    ]


def months_later(calendar: Calendar, date: Date, count: int) -> Date:
    """The same day `count` months on, or that month's last. Feasts outside the week are skipped."""
    year, month, number = date.year, date.month, day_number(calendar, date)
    has_weeks = any(each.in_week and each.days and not each.years for each in calendar.months)
    while count:
        year, month = (year, month + 1) if month + 1 < len(calendar.months) else (year + 1, 0)
        year += year == 0 and not calendar.has_year_zero
        count -= bool(lengths(calendar, year)[month][has_weeks])
    later = numbered(calendar, year, month, number if isinstance(number, int) else date.day)
    return Date(year, month, min(later.day, lengths(calendar, year)[month][0]))


def season_of(calendar: Calendar, date: Date) -> str | None:
    seasons = sorted(calendar.seasons, key=lambda season: (season.month, season.day))
    begun = [season for season in seasons if (season.month, season.day) <= date[1:]]
    return (begun or seasons)[-1].name if seasons else None


def phase_of(calendar: Calendar, moon: Moon, day: int) -> int:
    """In eighths: 0 is new, and 4 is full."""
    return round((day - calendar.on_day - moon.new) / moon.cycle * 8) % 8
