"""Reading the `[calendar]` part of a ruleset's TOML file: months, weekdays, seasons and moons.

`Keys` wraps one table of the parsed file. Each of its readers checks a value and refuses a bad one:
`part` reads a table, `parts` a list of tables, and `wrong` builds a refusal.

`bare` drops case and accents.
"""

import re

import attrs

from events.calendar import Calendar, Cycle, LeapDay, Month, Moon, Season
from replay.calendar import Date, day_of, lengths
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.keys import Keys
from tracker.i18n import _
from tracker.language.dates import FURTHEST, month_named

# `3 Frost`, `1st Frost 300` or `1er Frimaire -12`.
_DATE = re.compile(
    r"(?P<day>[0-9]{1,4})(?:st|nd|rd|th|er)?\s+(?P<month>.+?)(?:\s+(?P<year>-?[0-9]{1,7}))?"
)

LONGEST_MONTH = 1_000  # days
SHORTEST_CYCLE = 0.1  # days from one new moon to the next


def calendar_of(keys: Keys) -> Calendar:
    """Read a whole calendar, set to the date that its `today` key gives."""
    months = _months(keys)
    week = keys.listed("weekdays", most=100)
    weekdays = tuple(week.name(position) for position in week)
    # A date can only be read against a calendar, so begin with one that is set to any day.
    calendar = Calendar(
        months, year=1, month=0, day=1, weekdays=weekdays, leap_days=_leap_days(keys, months)
    )
    today = _date(keys, "today", calendar, with_year=True)
    weekday = 0
    if weekdays:
        weekday = weekdays.index(keys.choice("weekday", weekdays, default=weekdays[0]))
    calendar = attrs.evolve(
        calendar, year=today.year, month=today.month, day=today.day, weekday=weekday
    )
    seasons = tuple(_season(season, calendar) for season in keys.parts("seasons", most=100))
    moons = tuple(_moon(moon, calendar) for moon in keys.parts("moons", most=100))
    keys.check_no_other()
    return attrs.evolve(calendar, seasons=seasons, moons=moons)


def _months(keys: Keys) -> tuple[Month, ...]:
    months = []
    for month in keys.parts("months", limits.MONTHS):
        months.append(Month(month.name("name"), month.number("days", 1, LONGEST_MONTH)))
        month.check_no_other()
    distinct_names = {bare(month.name) for month in months}
    if not months or len(distinct_names) < len(months):
        raise keys.wrong("months", _("a list of months, each with its own name"))
    return tuple(months)


def _season(keys: Keys, calendar: Calendar) -> Season:
    name = keys.name("name")
    start = _date(keys, "from", calendar, with_year=False)
    keys.check_no_other()
    return Season(name, start.month, start.day)


def _moon(keys: Keys, calendar: Calendar) -> Moon:
    """Read a moon. Its `new` key is any date on which it is new."""
    new_on = day_of(calendar, _date(keys, "new", calendar, with_year=True, must_be_near=True))
    moon = Moon(keys.name("name"), cycle_of(keys), new=float(new_on - calendar.on_day))
    keys.check_no_other()
    return moon


def cycle_of(moon: Keys) -> float:
    """Read the number of days from one new moon to the next."""
    cycle = moon.get("cycle", float)
    if not SHORTEST_CYCLE <= cycle <= limits.NUMBER:
        raise moon.wrong("cycle", _("a number of days"))
    return cycle


def _leap_days(keys: Keys, months: tuple[Month, ...]) -> tuple[LeapDay, ...]:
    """Read the leap day, if there is one. Ours is `every = 4`, `except = 100`, `unless = 400`."""
    leap = keys.part("leap")
    if not leap.values:
        return ()
    names = [month.name for month in months]
    month = names.index(leap.choice("month", names))
    cycles = []  # the first to match a year decides, so the rarest goes first
    if "unless" in leap:
        cycles.append(Cycle(leap.number("unless", 1, limits.NUMBER)))
    if "except" in leap:
        cycles.append(Cycle(leap.number("except", 1, limits.NUMBER), denies=True))
    cycles.append(Cycle(leap.number("every", 1, limits.NUMBER)))
    leap.check_no_other("except", "unless")
    return (LeapDay(month, tuple(cycles)),)


def _date(
    keys: Keys, key: str, calendar: Calendar, with_year: bool, must_be_near: bool = False
) -> Date:
    """Read a date such as `1 Frost 300`, or `1 Frost` if it is not to be `with_year`.

    With `must_be_near`, a year that is very far from today's is refused.
    """
    date = _date_in(keys.name(key), calendar, with_year)
    if date:
        is_too_far = must_be_near and abs(date.year - calendar.year) > 10 * FURTHEST
        if not is_too_far:
            return date
    example = f"1 {calendar.months[0].name}"
    if with_year:
        example += " 300"
    raise keys.wrong(key, _('a date of this calendar, such as "{example}"', example=example))


def _date_in(text: str, calendar: Calendar, with_year: bool) -> Date | None:
    """Return the date in a text, or None if it is miswritten or is no day of the calendar."""
    found = _DATE.fullmatch(text)
    if not found:
        return None
    month = month_named(calendar, found["month"])
    has_a_year = bool(found["year"])
    if month is None or has_a_year != with_year:
        return None
    date = Date(int(found["year"] or calendar.year), month, int(found["day"]))
    days_in_month = lengths(calendar, date.year)[month].days
    return date if 1 <= date.day <= days_in_month else None
