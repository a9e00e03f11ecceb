"""Reading a ruleset's own calendar."""

import re

import attrs

from events.calendar import Calendar, Cycle, LeapDay, Month, Moon, Season
from replay.calendar import Date, day_of, lengths
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.keys import Keys
from tracker.i18n import _
from tracker.language.dates import FURTHEST, month_named

_DATE = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th|er)?\s+(.+?)(?:\s+(-?[0-9]{1,7}))?")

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
        name, start = season.name("name"), _date(season, "from", calendar, with_year=False)
        seasons.append(Season(name, start.month, start.day))
        season.check_no_other()
    for moon in keys.parts("moons", 100):
        new = day_of(calendar, _date(moon, "new", calendar, with_year=True, is_near=True))
        moons.append(Moon(moon.name("name"), cycle_of(moon), float(new - calendar.on_day)))
        moon.check_no_other()
    keys.check_no_other()
    return attrs.evolve(calendar, seasons=tuple(seasons), moons=tuple(moons))


def cycle_of(moon: Keys) -> float:
    if not 0.1 <= (cycle := moon.get("cycle", float)) <= limits.NUMBER:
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
        if key in leap or key == "every"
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
