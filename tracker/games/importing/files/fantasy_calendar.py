"""Reading an export from Fantasy-Calendar, so that each date comes out as it does there."""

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

_INTERVAL = re.compile(r"\s*([!+]{0,2})([0-9]{1,7})\s*")
LEAP_RULES = 500  # intervals, in all
RECKONING = 5_000_000  # years since its first, times its months and leap rules


def fantasy_calendar(keys: Keys) -> Import:
    static, now = keys.part("static_data"), keys.part("dynamic_data")
    years, clock = static.part("year_data"), static.part("clock")
    day = (clock.maybe(unit, int) for unit in ("hours", "minutes"))
    if clock.values.get("enabled") and tuple(day) != (24, 60):
        raise clock.wrong("hours", _("a day of 24 hours, each of 60 minutes"))
    spans, leaps = years.parts("timespans", limits.MONTHS), years.parts("leap_days", 100)
    has_year_zero = bool(static.part("settings").values.get("year_zero_exists"))
    months = tuple(map(_month, spans))
    if not any(month.days and not month.years for month in months):
        raise years.wrong("timespans", _("a list of months, each with its own name"))
    # With weeks of uneven lengths, no weekday is better than a wrong one.
    is_uneven = any(span.values.get("week") for span in spans)
    is_uneven |= any(leap.values.get("adds_week_day") for leap in leaps)
    week = years.listed("global_week", 100)
    calendar = Calendar(
        months, now.number("year", -100_000, 100_000),
        now.number("timespan", 0, len(months) - 1), 1,
        weekdays=() if is_uneven else tuple(html.unescape(week.name(n)) for n in week),
        leap_days=tuple(_leap_day(leap, months, has_year_zero) for leap in leaps),
        weeks_restart=not years.values.get("overflow", True), has_year_zero=has_year_zero,
    )  # fmt: skip
    _check_can_be_reckoned(years, now, calendar)
    last_day = lengths(calendar, calendar.year)[calendar.month][0]
    calendar = attrs.evolve(calendar, day=now.number("day", 1, last_day))
    days, in_week = _since_its_first_day(static, now, calendar)
    moons, seasons = static.parts("moons", 100), static.part("seasons").parts("data", 100)
    regular = [m for m in moons if not (m.values.get("custom_phase") or m.values.get("hidden"))]
    of_seasons = static.part("seasons").part("global_settings")
    are_dated = not of_seasons.values.get("periodic_seasons", True)
    calendar = attrs.evolve(
        calendar,
        weekday=(in_week + years.number("first_day", 0, 100, 1) - 1)
        % max(1, len(calendar.weekdays)),
        moons=tuple(Moon(_plain(moon), cycle_of(moon), _shift(moon) - days) for moon in regular),
        seasons=tuple(_season(season, months) for season in seasons if are_dated),
    )
    left_out = {
        "events": keys.values.get("events"),
        "eras": static.values.get("eras"),
        "cycles": static.part("cycles").values.get("data"),
        "seasons": seasons and not are_dated,
        "moons": len(regular) < len(moons),
        "weekdays": is_uneven,
        "hour": now.values.get("hour"),
    }
    return Import(calendar=calendar, left_out=tuple(part for part in left_out if left_out[part]))


def _plain(keys: Keys) -> str:
    return keys.as_name("name", html.unescape(keys.get("name", str)))


def _shift(moon: Keys) -> float:
    if not abs(shift := moon.maybe("shift", float) or 0.0) <= limits.NUMBER:
        raise moon.wrong("shift", _("a number of days"))
    return shift


def _season(keys: Keys, months: tuple[Month, ...]) -> Season:
    name, month = _plain(keys), keys.number("timespan", 0, len(months) - 1)
    return Season(name, month, keys.number("day", 0, LONGEST_MONTH))


def _month(span: Keys) -> Month:
    every = span.number("interval", 1, limits.NUMBER, 1)
    offset = span.number("offset", -limits.NUMBER, limits.NUMBER, 0)
    return Month(
        _plain(span), span.number("length", 0, LONGEST_MONTH),
        (Cycle(every, offset),) if every > 1 else (), span.values.get("type") != "intercalary",
    )  # fmt: skip


def _leap_day(leap: Keys, months: tuple[Month, ...], has_year_zero: bool) -> LeapDay:
    month = leap.number("timespan", 0, len(months) - 1)
    cycles = _intervals(leap)
    for comes in months[month].years:
        # They count that month's occurrences, from 1 or, with a year zero, from 0.
        start = 0 if has_year_zero else 1
        first = (comes.offset - start) % comes.every + start
        cycles = [
            Cycle(c.every * comes.every, first + (c.offset - start) * comes.every, c.denies)
            for c in cycles
        ]
    if not leap.values.get("intercalary"):
        return LeapDay(month, tuple(cycles))
    after = min(leap.number("day", 0, LONGEST_MONTH, 0), months[month].days)
    name = _plain(leap) if leap.values.get("not_numbered") else ""
    return LeapDay(month, tuple(cycles), in_week=False, after=after, name=name)


def _intervals(leap: Keys) -> list[Cycle]:
    """In `400,!100,4`, a `!` takes those years out, and a `+` ignores the offset.

    A `cyclic_interval` instead lists the years of a cycle, whose length is the `offset`.
    """
    is_cyclic = bool(leap.values.get("cyclic_interval"))
    offset = leap.number("offset", 1 if is_cyclic else -limits.NUMBER, limits.NUMBER, 0)
    parts = str(leap.values.get("interval", 1)).split(",", LEAP_RULES)
    cycles = []
    for found in map(_INTERVAL.fullmatch, parts):
        if not found or (found[1] if is_cyclic else not int(found[2])):
            raise leap.wrong("interval", _("a whole number"))
        every, since = (offset, int(found[2])) if is_cyclic else (int(found[2]), offset)
        cycles.append(Cycle(every, 0 if "+" in found[1] else since, "!" in found[1]))
    return sorted(cycles, key=lambda cycle: -cycle.every)


def _check_can_be_reckoned(years: Keys, now: Keys, calendar: Calendar) -> None:
    rules = sum(len(leap.years) for leap in calendar.leap_days)
    if rules > LEAP_RULES:
        raise years.wrong("leap_days", _("a list of at most {n}", n=LEAP_RULES))
    work_a_year = len(calendar.months) * (1 + len(calendar.leap_days)) + rules
    furthest = min(100_000, RECKONING // work_a_year)
    now.number("year", -furthest, furthest)
    if not (calendar.year or calendar.has_year_zero):
        raise now.wrong("year", _("another year than 0, which this calendar lacks"))


def _since_its_first_day(static: Keys, now: Keys, calendar: Calendar) -> tuple[int, int]:
    """Days, and days that have a weekday, before today. `first_day` is the weekday of the first.

    The export's own count, `epoch`, is often stale. It is taken only if an era cut a year short.
    """
    today = Date(calendar.year, calendar.month, calendar.day)
    first = attrs.evolve(calendar, year=0 if calendar.has_year_zero else 1, month=0, day=1)
    days, in_week = (days_since_its_date(first, today, weekdays) for weekdays in (False, True))
    if any(era.part("settings").values.get("ends_year") for era in static.parts("eras")):
        epoch = now.number("epoch", -(10**12), 10**12)
        return epoch, in_week + epoch - days
    return days, in_week
