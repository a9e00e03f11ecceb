"""Reading a JSON export from the website Fantasy-Calendar, so that each date is as it is there.

The export's `static_data` describes the calendar, and its `dynamic_data` gives today's date. It
calls a month a *timespan*. An *intercalary* month or day is one that stands outside the week.

`Keys` wraps one table of the parsed file. Each of its readers checks a value and refuses a bad one:
`part` reads a table, `parts` a list of tables, and `wrong` builds a refusal.
"""

import html
import re

import attrs

from events.calendar import Calendar, Cycle, LeapDay, Month, Moon, Season
from replay.calendar import Date, days_since_its_date, lengths
from tracker import limits
from tracker.games.importing.files.calendar_file import LONGEST_MONTH, cycle_of
from tracker.games.importing.files.keys import Keys
from tracker.games.importing.rules import Import
from tracker.i18n import _

_INTERVAL = re.compile(r"\s*(?P<signs>[!+]{0,2})(?P<years>[0-9]{1,7})\s*")  # `4` or `!100`
MOST_LEAP_RULES = 500  # intervals, over all leap days
FURTHEST_YEAR = 100_000
# The most work that we do to count the days since the calendar's first: the number of years, times
# the months and leap rules of each.
MOST_WORK = 5_000_000


def fantasy_calendar(keys: Keys) -> Import:
    """Read the export's calendar, and list what it holds that Veillée does not take."""
    static = keys.part("static_data")
    now = keys.part("dynamic_data")
    years = static.part("year_data")
    _check_the_clock(static.part("clock"))
    calendar = _set_to_today(static, years, now)

    days_gone, weekdays_gone = _since_its_first_day(static, now, calendar)
    moons = static.parts("moons", most=100)
    regular_moons = [moon for moon in moons if _is_regular(moon)]
    seasons = static.part("seasons").parts("data", most=100)
    season_settings = static.part("seasons").part("global_settings")
    # A "periodic" season has a length and no date. Veillée takes only those that begin on a date.
    are_periodic = season_settings.values.get("periodic_seasons", True)
    dated_seasons = [] if are_periodic else seasons
    first_weekday = years.number("first_day", 0, 100, default=1) - 1  # they count from 1
    calendar = attrs.evolve(
        calendar,
        weekday=(first_weekday + weekdays_gone) % max(1, len(calendar.weekdays)),
        moons=tuple(_moon(moon, days_gone) for moon in regular_moons),
        seasons=tuple(_season(season, calendar.months) for season in dated_seasons),
    )
    is_left_out = {
        "events": keys.values.get("events"),
        "eras": static.values.get("eras"),
        "cycles": static.part("cycles").values.get("data"),
        "seasons": len(dated_seasons) < len(seasons),
        "moons": len(regular_moons) < len(moons),
        "weekdays": _has_uneven_weeks(years),
        "hour": now.values.get("hour"),
    }
    left_out = tuple(part for part in is_left_out if is_left_out[part])
    return Import(calendar=calendar, left_out=left_out)


def _check_the_clock(clock: Keys) -> None:
    if not clock.values.get("enabled"):
        return
    hours = clock.maybe("hours", int)
    minutes = clock.maybe("minutes", int)
    if hours != 24 or minutes != 60:
        raise clock.wrong("hours", _("a day of 24 hours, each of 60 minutes"))


def _set_to_today(static: Keys, years: Keys, now: Keys) -> Calendar:
    """Read the months, the week, the leap days and today's date."""
    timespans = years.parts("timespans", limits.MONTHS)
    leaps = years.parts("leap_days", most=100)
    has_year_zero = bool(static.part("settings").values.get("year_zero_exists"))
    months = tuple(_month(timespan) for timespan in timespans)
    has_days_every_year = any(month.days and not month.years for month in months)
    if not has_days_every_year:
        raise years.wrong("timespans", _("a list of months, each with its own name"))
    week = years.listed("global_week", most=100)
    calendar = Calendar(
        months,
        year=now.number("year", -FURTHEST_YEAR, FURTHEST_YEAR),
        month=now.number("timespan", 0, len(months) - 1),
        day=1,  # until we know how long this month is
        # With weeks of uneven lengths, no weekday is better than a wrong one.
        weekdays=() if _has_uneven_weeks(years) else _weekdays(week),
        leap_days=tuple(_leap_day(leap, months, has_year_zero) for leap in leaps),
        weeks_restart=not years.values.get("overflow", True),
        has_year_zero=has_year_zero,
    )
    _check_can_be_reckoned(years, now, calendar)
    days_in_month, _with_a_weekday = lengths(calendar, calendar.year)[calendar.month]
    return attrs.evolve(calendar, day=now.number("day", 1, days_in_month))


def _has_uneven_weeks(years: Keys) -> bool:
    """Does a month have a week of its own, or a leap day add a day to the week?"""
    if any(timespan.values.get("week") for timespan in years.parts("timespans", limits.MONTHS)):
        return True
    return any(leap.values.get("adds_week_day") for leap in years.parts("leap_days"))


def _weekdays(week: Keys) -> tuple[str, ...]:
    return tuple(html.unescape(week.name(position)) for position in week)


def _name(keys: Keys) -> str:
    """Read the `name` key, which the export writes as HTML."""
    return keys.as_name("name", html.unescape(keys.get("name", str)))


def _is_regular(moon: Keys) -> bool:
    return not moon.values.get("custom_phase") and not moon.values.get("hidden")


def _moon(keys: Keys, days_gone: int) -> Moon:
    """Read a moon. It is new `shift` days after the calendar's first day, `days_gone` ago."""
    name = _name(keys)
    cycle = cycle_of(keys)
    shift = keys.maybe("shift", float) or 0.0
    if not abs(shift) <= limits.NUMBER:  # written with `not`, so that NaN is refused too
        raise keys.wrong("shift", _("a number of days"))
    return Moon(name, cycle, new=shift - days_gone)


def _season(keys: Keys, months: tuple[Month, ...]) -> Season:
    return Season(
        _name(keys),
        month=keys.number("timespan", 0, len(months) - 1),
        day=keys.number("day", 0, LONGEST_MONTH),
    )


def _month(timespan: Keys) -> Month:
    """Read a month. One whose `interval` is above 1 comes only once in that many years."""
    every = timespan.number("interval", 1, limits.NUMBER, default=1)
    offset = timespan.number("offset", -limits.NUMBER, limits.NUMBER, default=0)
    return Month(
        _name(timespan),
        days=timespan.number("length", 0, LONGEST_MONTH),
        years=(Cycle(every, offset),) if every > 1 else (),
        in_week=timespan.values.get("type") != "intercalary",
    )


def _leap_day(leap: Keys, months: tuple[Month, ...], has_year_zero: bool) -> LeapDay:
    month = leap.number("timespan", 0, len(months) - 1)
    cycles = _intervals(leap)
    for of_the_month in months[month].years:  # empty, if the month comes every year
        cycles = [_in_years(cycle, of_the_month, has_year_zero) for cycle in cycles]
    if not leap.values.get("intercalary"):
        return LeapDay(month, tuple(cycles))
    # It stands outside the week, after a given day, and may have a name in place of a number.
    after = min(leap.number("day", 0, LONGEST_MONTH, default=0), months[month].days)
    name = _name(leap) if leap.values.get("not_numbered") else ""
    return LeapDay(month, tuple(cycles), in_week=False, after=after, name=name)


def _in_years(cycle: Cycle, of_the_month: Cycle, has_year_zero: bool) -> Cycle:
    """Convert to years the cycle of a leap day whose month does not come every year.

    The export counts that month's occurrences, from 1 or, with a year zero, from 0. So a leap day
    every 2, in a month that comes every 3 years, comes every 6 years.
    """
    start = 0 if has_year_zero else 1
    first_year_with_the_month = (of_the_month.offset - start) % of_the_month.every + start
    return Cycle(
        every=cycle.every * of_the_month.every,
        offset=first_year_with_the_month + (cycle.offset - start) * of_the_month.every,
        denies=cycle.denies,
    )


def _intervals(leap: Keys) -> list[Cycle]:
    """Read the years that have this leap day, as cycles, the longest first.

    In `400,!100,4`, a `!` takes those years out, and a `+` ignores the offset. A `cyclic_interval`
    instead lists the years of one cycle, whose length is the `offset`.
    """
    is_cyclic = bool(leap.values.get("cyclic_interval"))
    lowest_offset = 1 if is_cyclic else -limits.NUMBER
    offset = leap.number("offset", lowest_offset, limits.NUMBER, default=0)
    cycles = []
    for part in str(leap.values.get("interval", 1)).split(",", MOST_LEAP_RULES):
        found = _INTERVAL.fullmatch(part)
        if not found:
            raise leap.wrong("interval", _("a whole number"))
        signs = found["signs"]
        years = int(found["years"])
        if is_cyclic and not signs:
            cycles.append(Cycle(every=offset, offset=years))
        elif not is_cyclic and years > 0:
            cycles.append(Cycle(years, offset=0 if "+" in signs else offset, denies="!" in signs))
        else:
            raise leap.wrong("interval", _("a whole number"))
    return sorted(cycles, key=lambda cycle: -cycle.every)


def _check_can_be_reckoned(years: Keys, now: Keys, calendar: Calendar) -> None:
    """Refuse a calendar whose days would take too long to count, or that lacks today's year."""
    rules = sum(len(leap.years) for leap in calendar.leap_days)
    if rules > MOST_LEAP_RULES:
        raise years.wrong("leap_days", _("a list of at most {n}", n=MOST_LEAP_RULES))
    work_a_year = len(calendar.months) * (1 + len(calendar.leap_days)) + rules
    furthest = min(FURTHEST_YEAR, MOST_WORK // work_a_year)
    now.number("year", -furthest, furthest)  # read again, only to refuse one that is too far
    if calendar.year == 0 and not calendar.has_year_zero:
        raise now.wrong("year", _("another year than 0, which this calendar lacks"))


def _since_its_first_day(static: Keys, now: Keys, calendar: Calendar) -> tuple[int, int]:
    """Count the days from the calendar's first to today: all of them, and those with a weekday.

    The export's own count, `epoch`, is often stale. It is taken only if an era cut a year short.
    """
    today = Date(calendar.year, calendar.month, calendar.day)
    first_day = attrs.evolve(calendar, year=0 if calendar.has_year_zero else 1, month=0, day=1)
    days = days_since_its_date(first_day, today)
    with_a_weekday = days_since_its_date(first_day, today, weekdays=True)
    if any(era.part("settings").values.get("ends_year") for era in static.parts("eras")):
        epoch = now.number("epoch", -(10**12), 10**12)
        days_cut = days - epoch  # the days that we counted, and that those short years lack
        return epoch, with_a_weekday - days_cut
    return days, with_a_weekday
