"""The arithmetic of a world's calendar: the date, weekday, season and moons of any day.

A calendar (see `events/calendar.py`) ties one reference date to one day of the campaign, and all
else is counted from there. Months are numbered from 0, and days from 1.

Three things make it harder than ours. Some months come only in some years. Some months and leap
days lie outside the week, and have no weekday. And there may be no year 0 between -1 and 1.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from functools import lru_cache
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


class MonthLength(NamedTuple):
    days: int  # 0 in a year that does not have this month
    in_week: int  # how many of them have a weekday


def _falls_in(cycles: tuple[Cycle, ...], calendar: Calendar, year: int) -> bool:
    """Is this one of the years that those cycles give? The first cycle that matches decides.

    Our leap years are three cycles: every 400, then every 100 (which `denies`), then every 4.
    """
    if year < 0 and not calendar.has_year_zero:
        year += 1  # so that the cycles run on without a gap
    for cycle in cycles:
        if (year - cycle.offset) % cycle.every == 0:
            return not cycle.denies
    return False


def _year_after(calendar: Calendar, year: int) -> int:
    return 1 if year == -1 and not calendar.has_year_zero else year + 1


def _year_before(calendar: Calendar, year: int) -> int:
    return -1 if year == 1 and not calendar.has_year_zero else year - 1


def _leap_days(calendar: Calendar, year: int, month: int) -> list[LeapDay]:
    """The leap days that the month has in that year."""
    return [
        leap
        for leap in calendar.leap_days
        if leap.month == month and _falls_in(leap.years, calendar, year)
    ]


def _days_outside_the_week(calendar: Calendar, year: int, month: int) -> dict[int, LeapDay]:
    """That month's leap days that are in no week, in order, by their position in the month."""
    leaps = _leap_days(calendar, year, month)
    last_ordinary_day = calendar.months[month].days + sum(leap.in_week for leap in leaps)

    def day_before(leap: LeapDay) -> int:
        return last_ordinary_day if leap.after is None else leap.after

    apart = sorted((leap for leap in leaps if not leap.in_week), key=day_before)
    # Each one pushes those after it a place further: two that follow day 10 are at 11 and 12.
    return {day_before(leap) + rank: leap for rank, leap in enumerate(apart, 1)}


def day_number(calendar: Calendar, date: Date) -> int | str:
    """A date's number in its month; or its name, for a leap day that takes no number.

    If a leap day named Feast follows day 10, the month's 11th day is "Feast", and its 12th is 11.
    """
    apart = _days_outside_the_week(calendar, date.year, date.month)
    names = {place: leap.name for place, leap in apart.items() if leap.name}
    if date.day in names:
        return names[date.day]
    named_before_it = sum(place < date.day for place in names)
    return date.day - named_before_it


def numbered(calendar: Calendar, year: int, month: int, number: int) -> Date:
    """The date that has that number, which may lie past the month's end. See `day_number`."""
    day = number
    for place, leap in _days_outside_the_week(calendar, year, month).items():
        if leap.name and place <= day:
            day += 1
    return Date(year, month, day)


def _weekdays_before(calendar: Calendar, date: Date) -> int:
    """How many earlier days of the same month have a weekday."""
    apart = sum(
        place < date.day for place in _days_outside_the_week(calendar, date.year, date.month)
    )
    return min(date.day - 1 - apart, lengths(calendar, date.year)[date.month].in_week)


@lru_cache(maxsize=8192)
def lengths(calendar: Calendar, year: int) -> tuple[MonthLength, ...]:
    """The length of each month in that year."""
    found = []
    for number, month in enumerate(calendar.months):
        if month.years and not _falls_in(month.years, calendar, year):
            found.append(MonthLength(days=0, in_week=0))
            continue
        leaps = _leap_days(calendar, year, number)
        in_week = 0
        if month.in_week:
            in_week = month.days + sum(leap.in_week for leap in leaps)
        found.append(MonthLength(month.days + len(leaps), in_week))
    return tuple(found)


def _days_in(months: tuple[MonthLength, ...], weekdays: bool = False) -> int:
    """The days of those months, or only those that have a weekday."""
    if weekdays:
        return sum(month.in_week for month in months)
    return sum(month.days for month in months)


@lru_cache(maxsize=1024)
def _since_the_reference_year_began(calendar: Calendar, date: Date, weekdays: bool) -> int:
    """The days from the start of the reference year to a date, or only those with a weekday."""
    earlier, later = sorted((calendar.year, date.year))
    in_whole_years = 0
    for year in range(earlier, later):
        if year != 0 or calendar.has_year_zero:
            in_whole_years += _days_in(lengths(calendar, year), weekdays)
    if date.year < calendar.year:
        in_whole_years = -in_whole_years

    months = lengths(calendar, date.year)
    in_whole_months = _days_in(months[: date.month], weekdays)
    if weekdays:
        in_its_month = _weekdays_before(calendar, date)
    else:
        in_its_month = min(date.day - 1, months[date.month].days)
    return in_whole_years + in_whole_months + in_its_month


def days_since_its_date(calendar: Calendar, date: Date, weekdays: bool = False) -> int:
    """The days from the calendar's reference date to that one, or only those with a weekday."""
    own = Date(calendar.year, calendar.month, calendar.day)
    return _since_the_reference_year_began(
        calendar, date, weekdays
    ) - _since_the_reference_year_began(calendar, own, weekdays)


def day_of(calendar: Calendar, date: Date) -> int:
    """The day of the campaign that has that date."""
    return calendar.on_day + days_since_its_date(calendar, date)


@lru_cache(maxsize=1024)
def date_of(calendar: Calendar, day: int) -> Date:
    """The date of that day of the campaign."""
    year = calendar.year
    days_left = day - day_of(calendar, Date(year, month=0, day=1))  # from the start of `year`
    while days_left < 0:
        year = _year_before(calendar, year)
        days_left += _days_in(lengths(calendar, year))
    while True:
        for month, length in enumerate(lengths(calendar, year)):
            if days_left < length.days:
                return Date(year, month, days_left + 1)
            days_left -= length.days
        year = _year_after(calendar, year)


def weekday_of(calendar: Calendar, date: Date) -> str | None:
    """The name of a date's weekday, if it has one."""
    is_apart = date.day in _days_outside_the_week(calendar, date.year, date.month)
    if is_apart or not (calendar.weekdays and calendar.months[date.month].in_week):
        return None
    if calendar.weeks_restart:
        count = _weekdays_before(calendar, date)
    else:
        count = calendar.weekday + days_since_its_date(calendar, date, weekdays=True)
    return calendar.weekdays[count % len(calendar.weekdays)]


def months_later(calendar: Calendar, date: Date, count: int) -> Date:
    """The same day `count` months on, or that month's last day if it is too short.

    A month whose days have no weekday, such as a feast between two months, is not counted.
    """
    # If no month that comes every year has weekdays, every month counts. Otherwise the loop below
    # might never end.
    has_weeks = any(each.in_week and each.days and not each.years for each in calendar.months)
    year = date.year
    month = date.month
    while count:
        month += 1
        if month >= len(calendar.months):
            year = _year_after(calendar, year)
            month = 0
        length = lengths(calendar, year)[month]
        days_that_count = length.in_week if has_weeks else length.days
        if days_that_count:
            count -= 1
    number = day_number(calendar, date)
    if isinstance(number, str):  # a named leap day goes by its place
        number = date.day
    later = numbered(calendar, year, month, number)
    return Date(year, month, min(later.day, lengths(calendar, year)[month].days))


def season_of(calendar: Calendar, date: Date) -> str | None:
    """The name of a date's season, if the calendar has seasons."""
    if not calendar.seasons:
        return None
    seasons = sorted(calendar.seasons, key=lambda season: (season.month, season.day))
    current = seasons[-1]  # until the year's first season begins, last year's goes on
    for season in seasons:
        if (season.month, season.day) <= (date.month, date.day):
            current = season
    return current.name


def phase_of(calendar: Calendar, moon: Moon, day: int) -> int:
    """A moon's phase on a day of the campaign, in eighths: 0 is new, and 4 is full."""
    days_since_new = day - calendar.on_day - moon.new
    return round(days_since_new / moon.cycle * 8) % 8
