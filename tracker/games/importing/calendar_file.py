"""Reading a calendar: a ruleset's own, or an export from Fantasy-Calendar."""

import html
import re

import attrs

from events.calendar import Calendar, Cycle, LeapDay, Month, Moon, Season
from replay.calendar import Date, day_of, days_since_its_date, lengths
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.keys import Keys
from tracker.games.importing.rules import Import
from tracker.i18n import _
from tracker.language.dates import FURTHEST, month_named

_DATE = re.compile(r"([0-9]{1,4})\s+(.+?)(?:\s+(-?[0-9]{1,7}))?")
_INTERVAL = re.compile(r"\s*([!+]{0,2})([1-9][0-9]{0,6})\s*")
LONGEST_MONTH = 1_000


def calendar_of(keys: Keys) -> Calendar:
    months = []
    for month in keys.parts("months", limits.MONTHS):
        months.append(Month(month.name("name"), month.number("days", 1, LONGEST_MONTH)))
        month.check_no_other()
    if not months or len({bare(month.name) for month in months}) < len(months):
        raise keys.wrong("months", _("a list of months, each with its own name"))
    week = keys.listed("weekdays", 100)
    weekdays = tuple(map(week.name, week))
    calendar = Calendar(tuple(months), 1, 0, 1, weekdays=weekdays, leap_days=_leap(keys, months))
    year, month_, day = _date(keys, "today", calendar, with_year=True)
    weekday = weekdays.index(keys.choice("weekday", weekdays, weekdays[0])) if weekdays else 0
    calendar = attrs.evolve(calendar, year=year, month=month_, day=day, weekday=weekday)
    seasons, moons = [], []
    for season in keys.parts("seasons", 100):
        seasons.append(
            Season(season.name("name"), *_date(season, "from", calendar, with_year=False)[1:])
        )
        season.check_no_other()
    for moon in keys.parts("moons", 100):
        new = (
            day_of(calendar, _date(moon, "new", calendar, with_year=True, is_near=True))
            - calendar.on_day
        )
        moons.append(Moon(moon.name("name"), _cycle(moon), float(new)))
        moon.check_no_other()
    keys.check_no_other()
    return attrs.evolve(calendar, seasons=tuple(seasons), moons=tuple(moons))


def _cycle(moon: Keys) -> float:
    if not 0 < (cycle := moon.get("cycle", float)) <= limits.NUMBER:
        raise moon.wrong("cycle", _("a number of days"))
    return cycle


def _leap(keys: Keys, months: list[Month]) -> tuple[LeapDay, ...]:
    leap = keys.part("leap")
    if not leap.values:
        return ()
    names = [month.name for month in months]
    month = names.index(leap.choice("month", names))
    cycles = (
        Cycle(leap.number(key, 1, limits.NUMBER), denies=key == "except")
        for key in ("unless", "except", "every")
        if key in leap.values or key == "every"
    )
    leap_day = LeapDay(month, tuple(cycles))
    leap.check_no_other("except", "unless")
    return (leap_day,)


def _date(keys: Keys, key: str, calendar: Calendar, with_year: bool, is_near: bool = False) -> Date:
    found = _DATE.fullmatch(keys.name(key))
    month = month_named(calendar, found[2]) if found else None
    if found and month is not None and bool(found[3]) == with_year:
        date = Date(int(found[3] or calendar.year), month, int(found[1]))
        is_too_far = is_near and abs(date.year - calendar.year) > 10 * FURTHEST
        if 1 <= date.day <= lengths(calendar, date.year)[month][0] and not is_too_far:
            return date
    example = f"1 {calendar.months[0].name}" + (" 300" if with_year else "")
    raise keys.wrong(key, _('a date of this calendar, such as "{example}"', example=example))


def fantasy_calendar(keys: Keys) -> Import:
    """Its `epoch` counts days from the first of year 1, on which `first_day` falls."""
    static, now = keys.part("static_data"), keys.part("dynamic_data")
    years, clock = static.part("year_data"), static.part("clock")
    if clock.values.get("enabled") and (clock.values.get("hours"), clock.values.get("minutes")) != (
        24,
        60,
    ):
        raise clock.wrong("hours", _("a day of 24 hours, each of 60 minutes"))
    spans, leaps, week = (
        years.parts("timespans", limits.MONTHS),
        years.parts("leap_days"),
        years.listed("global_week", 100),
    )
    months = tuple(
        Month(
            _plain(span),
            span.number("length", 0, LONGEST_MONTH),
            _years(span),
            span.values.get("type") != "intercalary",
        )
        for span in spans
    )
    if not any(month.days and not month.years for month in months):
        raise years.wrong("timespans", _("a list of months, each with its own name"))
    last = len(months) - 1
    calendar = Calendar(
        months, now.number("year", -100_000, 100_000), now.number("timespan", 0, last), 1,
        weekdays=tuple(html.unescape(week.name(n)) for n in week),
        leap_days=tuple(
            LeapDay(
                leap.number("timespan", 0, last), _years(leap) or (Cycle(1),),
                in_week=not leap.values.get("intercalary"),
            )
            for leap in leaps
        ),
        weeks_restart=not years.values.get("overflow", True),
        has_year_zero=bool(static.part("settings").values.get("year_zero_exists")),
    )  # fmt: skip
    calendar = attrs.evolve(
        calendar, day=now.number("day", 1, lengths(calendar, calendar.year)[calendar.month][0])
    )
    days, in_week = _since_year_one(calendar)
    epoch = now.number("epoch", -(10**12), 10**12, days)
    weekday = in_week + epoch - days + years.number("first_day", 0, 100, 1) - 1
    moons = static.parts("moons", 100)
    regular = [m for m in moons if not (m.values.get("custom_phase") or m.values.get("hidden"))]
    seasons = static.part("seasons").parts("data")
    dated = [
        season
        for season in seasons
        if not static.part("seasons").part("global_settings").values.get("periodic_seasons", True)
    ]
    calendar = attrs.evolve(
        calendar,
        weekday=weekday % max(1, len(calendar.weekdays)),
        moons=tuple(Moon(_plain(m), _cycle(m), _shift(m) - epoch) for m in regular),
        seasons=tuple(
            Season(
                _plain(s),
                s.number("timespan", 0, len(months) - 1),
                s.number("day", 0, LONGEST_MONTH),
            )
            for s in dated
        ),
    )
    left_out = {
        "events": keys.values.get("events"),
        "eras": static.values.get("eras"),
        "cycles": static.part("cycles").values.get("data"),
        "seasons": len(dated) < len(seasons),
        "moons": len(regular) < len(moons),
        "weeks": any(s.values.get("week") for s in spans)
        or any(d.values.get("adds_week_day") for d in leaps),
        "leap_names": any(leap.values.get("intercalary") for leap in leaps),
        "hour": now.values.get("hour"),
    }
    return Import(
        calendar=calendar, left_out=tuple(part for part, is_there in left_out.items() if is_there)
    )


def _plain(keys: Keys) -> str:
    return keys.as_name("name", html.unescape(keys.get("name", str)))


def _shift(moon: Keys) -> float:
    return moon.maybe("shift", float) or 0.0


def _years(keys: Keys) -> tuple[Cycle, ...]:
    """`400,!100,4`: a `!` takes those years out, and a `+` ignores the offset."""
    offset, cycles = keys.number("offset", -limits.NUMBER, limits.NUMBER, 0), []
    for part in str(keys.values.get("interval", 1)).split(",")[:20]:
        if not (found := _INTERVAL.fullmatch(part)):
            raise keys.wrong("interval", _("a whole number"))
        cycles.append(Cycle(int(found[2]), 0 if "+" in found[1] else offset, "!" in found[1]))
    ordered = tuple(sorted(cycles, key=lambda cycle: -cycle.every))
    return () if [(cycle.every, cycle.denies) for cycle in ordered] == [(1, False)] else ordered


def _since_year_one(calendar: Calendar) -> tuple[int, int]:
    """Days, and days that have a weekday, before the calendar's own date."""
    today = Date(calendar.year, calendar.month, calendar.day)
    first = attrs.evolve(calendar, year=1, month=0, day=1)
    return days_since_its_date(first, today), days_since_its_date(first, today, weekdays=True)
