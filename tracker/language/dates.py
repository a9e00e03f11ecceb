"""Reading a date of the campaign's own calendar: `3 Thaw`, `Thaw 3` or `le 1er Dégel 312`.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it. Among
some names, `same` finds the one that a word is but for case and accents, and `fitting` those that
it is the start of.
"""

import re

from events.calendar import Calendar
from replay.calendar import date_of, day_of, lengths, numbered
from tracker import words
from tracker.i18n import _
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.text import fitting, same

# The day of the month: `3`, `on the 3rd of` or `le 1er`.
_DAY = re.compile(
    r"(?:(?:on|the|le|au)\s+){0,2}"
    r"(?P<number>[0-9]{1,4})(?:st|nd|rd|th|er)?(?![\w:.])"
    r"(?:\s+(?:of|de)\b)?",
    re.IGNORECASE,
)
# A year: a number that is not the start of an hour, such as `8:30`, `8 h` or `8 pm`.
_YEAR = re.compile(r"-?[0-9]{1,7}(?![\w.]|:\S|\s*(?:h|heures?|[ap]\.?m)\b)", re.IGNORECASE)
FURTHEST = 1_000  # the most years between a typed year and the one that the calendar gives
_YEARS_AHEAD = 10  # that are searched for a coming date, since a leap day is not in every year


def month_named(calendar: Calendar, typed: str) -> int | None:
    """Return the index of the month that a word names, in full or by its first three letters."""
    months = [month.name for month in calendar.months]
    fits = [name for name in fitting(typed, months) if len(typed) > 2 or same(typed, [name])]
    return months.index(fits[0]) if len(fits) == 1 else None


def _month(reader: Reader, calendar: Calendar) -> int | None:
    """Take a month's name, of one word or several, if one comes next. Return its index."""
    reader.expect(lambda: (month.name for month in calendar.months))
    for phrase, end in reader.phrases():
        if name := same(phrase, (month.name for month in calendar.months)):
            reader.move_to(end)
            return month_named(calendar, name)
    month = month_named(calendar, reader.peek())
    if month is not None:
        reader.word("")
    return month


def day(reader: Reader, coming: bool) -> int | None:
    """Take a date, if one comes next, and return which day of the campaign it is.

    A date with no year is in this year or, with `coming`, is the next time that it comes round.
    """
    calendar = reader.state.calendar
    if not calendar:
        return None
    month_and_number = _month_and_number(reader, calendar)
    if month_and_number is None:
        return None
    month, number = month_and_number

    today = date_of(calendar, words.day(reader.state.clock))
    typed_year = _year(reader, calendar)
    looks_ahead = coming and typed_year is None
    first_year = today.year if typed_year is None else typed_year
    years_to_try = _YEARS_AHEAD if looks_ahead else 1
    for year in range(first_year, first_year + years_to_try):
        if year == 0 and not calendar.has_year_zero:
            continue
        # `numbered` turns a day's number, as the calendar writes it, into a date.
        date = numbered(calendar, year, month, number)
        days_in_month, _with_a_weekday = lengths(calendar, date.year)[month]
        is_gone_by = looks_ahead and date < today
        if 1 <= date.day <= days_in_month and not is_gone_by:
            return day_of(calendar, date)
    message = _("{month} has no day {n} that year.", month=calendar.months[month].name, n=number)
    raise Refusal(message, _("`date` alone gives today's."))


def _month_and_number(reader: Reader, calendar: Calendar) -> tuple[int, int] | None:
    """Take `3 Thaw` or `Thaw 3`, if that comes next. Return the month's index and the number."""
    start = reader.at
    day_first = reader.takes(_DAY)
    month = _month(reader, calendar)
    if month is not None:
        found = day_first or reader.takes(_DAY)
        if found:
            return month, int(found["number"])
        if calendar.months[month].days == 1:  # a feast is a month of one day, and needs no number
            return month, 1
    reader.at = start
    return None


def _year(reader: Reader, calendar: Calendar) -> int | None:
    """Take a year, if one comes next."""
    found = reader.takes(_YEAR)
    if not found:
        return None
    return reader.within(found[0], _("a year"), calendar.year - FURTHEST, calendar.year + FURTHEST)
