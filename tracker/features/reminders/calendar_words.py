"""Reading the calendar's words in a `remind` line: a weekday, a day, a moon, a month or a season.

To *take* words is to read them and move past them. A function that finds none returns None.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `bare` strips case and accents, `same` finds a name
whatever its case and accents, `fitting` lists the names that a word may be short for, and `closest`
finds a name that is one slip away.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from events.calendar import Calendar
from events.reminders import LAST_DAY, Recurrence
from replay.spelling import bare
from tracker import words
from tracker.i18n import N_, _
from tracker.language import terms, times
from tracker.language.reader import Reader
from tracker.refusal import Incomplete, Refusal
from tracker.text import closest, fitting, same

# A calendar that has these names is understood in either language.
_USUAL_WEEK = (
    ("monday", "lundi"),
    ("tuesday", "mardi"),
    ("wednesday", "mercredi"),
    ("thursday", "jeudi"),
    ("friday", "vendredi"),
    ("saturday", "samedi"),
    ("sunday", "dimanche"),
)
USUAL_WEEKDAYS = [name for pair in _USUAL_WEEK for name in pair]

_DAY_OF_THE_MONTH = re.compile(
    # `on the 15th`, `on day 15` or `le 15`
    r"(?:(?:on\s+(?:the\s+|day\s+)?|le\s+)(?P<number>[0-9]{1,4})(?:st|nd|rd|th|er|e)?"
    # or `15th`
    r"|(?:the\s+)?(?P<nth>[0-9]{1,4})(?:st|nd|rd|th|er)"
    # or `on the first`, `on the last`
    r"|(?:on\s+the|le)\s+(?:(?P<first>first|premier)|last|dernier)"
    # or `at the end`, before `of the month`;
    r"|(?:at\s+the\s+end|[aà]\s+la\s+fin|en\s+fin)(?=\s+(?:of\s+\w+\s+month|d\w\s+mois)))"
    # then perhaps `day`, and no more of a word or an hour;
    r"(?:\s+(?:day|jour))?(?![\w.']|:\S)"
    # then perhaps `of the month` or `of each month`.
    r"(?:\s+(?:of\s+the\s+month|d[ue]\s+mois|(?P<each>of\s+(?:each|every)\s+month"
    r"|de\s+chaque\s+mois))\b)?",
    re.IGNORECASE,
)
# `full moon` or `nouvelle lune`.
_MOON = re.compile(r"(?:(?P<full>full|pleines?)|new|nouvelles?)\s+(?:moon|lune)s?\b", re.IGNORECASE)
# What leads to a month or a season: `in`, `during the month of`, `au mois d'`.
_DURING = re.compile(
    r"(?:in|during|of|en|de|du|au|pendant|durant)\s+"
    r"(?:(?:the\s+month\s+of|(?:le\s+)?mois\s+de|the|le)\s+|l'|(?:le\s+)?mois\s+d')?|d'",
    re.IGNORECASE,
)


class Unfinished(Incomplete):
    """The refusal for a reminder's time that lacks one thing, such as which moon.

    It carries the question that `asks` for that thing, and any `choices` to offer as replies.
    """

    def __init__(self, message: str, hint: str, asks: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message, hint)
        self.asks = asks
        self.choices = choices


class PartOfTheYear(NamedTuple):
    """A month or a season, by name. The other is empty."""

    month: str = ""
    season: str = ""


def weekday(reader: Reader, may_be_short: bool = False) -> str | None:
    """Take a weekday if one comes next, perhaps in the plural, and return the calendar's name.

    With `may_be_short`, three letters or more will do, if they begin only one weekday.
    """
    calendar = reader.state.calendar
    names = calendar.weekdays if calendar else ()
    if times.at_time(reader):  # `two days` is a length, even if a weekday is called Twoday
        return None
    for typed, end in _next_words(reader):
        name = _weekday_called(typed, names) or _weekday_called(typed.removesuffix("s"), names)
        if not name and may_be_short and len(typed) > 2:
            name = _only_one_begun(typed, names)
        if name:
            reader.move_to(end)
            return name
    if reader.bare_word.removesuffix("s") in USUAL_WEEKDAYS:
        raise no_such_weekday(reader)
    return None


def _weekday_called(typed: str, names: tuple[str, ...]) -> str | None:
    """Find the weekday that has this name, or whose name is its translation."""
    if name := same(typed, names):
        return name
    for both_languages in _USUAL_WEEK:
        if bare(typed) in both_languages:
            for name in names:
                if bare(name) in both_languages:
                    return name
    return None


def _only_one_begun(typed: str, names: tuple[str, ...]) -> str | None:
    fits = [name for name in names if bare(name).startswith(bare(typed))]
    return fits[0] if len(fits) == 1 else None


def no_such_weekday(reader: Reader) -> Refusal:
    """Refuse the next word, which should have been a weekday."""
    calendar = reader.state.calendar
    typed = reader.peek()
    if not (calendar and calendar.weekdays):
        hint = _("`import` a calendar that has some, or `remind every 7d …`.")
        return Refusal(_("This campaign has no weekdays."), hint)
    message = _("No weekday is called “{typed}”.", typed=typed[:40])
    return Refusal(message, terms.way_out(typed, calendar.weekdays))


def _next_words(reader: Reader) -> list[tuple[str, int]]:
    """List the next few words together, then fewer, down to one, each with the place where it ends.

    Nothing is taken. Words in quotes are the reminder's text, so they give nothing.
    """
    first_word = reader.peek()
    if not first_word or reader.at_quote:
        return []
    phrases = list(reader.phrases())
    start = reader.at
    reader.word("")  # only to learn where it ends
    end_of_the_word = reader.at
    reader.at = start
    return [*phrases, (first_word, end_of_the_word)]


def with_months(reader: Reader) -> Calendar:
    """Return the campaign's calendar. If there is none, refuse the line, which needs months."""
    if not reader.state.calendar:
        hint = _("`import` one, or `remind every 30d …`.")
        raise Refusal(_("With no calendar, there are no months."), hint)
    return reader.state.calendar


def says_each_month(reader: Reader) -> bool:
    """Does something like `on the 1st of each month` come next?"""
    found = reader.sees(_DAY_OF_THE_MONTH)
    return bool(found and found["each"])


def day_of_the_month(reader: Reader) -> int | None:
    """Take `on the 15th`, `le 1er` or `on the last day`, if that comes next."""
    found = reader.takes(_DAY_OF_THE_MONTH)
    if not found:
        return None
    calendar = with_months(reader)
    month_names = [bare(month.name) for month in calendar.months]
    # In `on the 15th Frost fair`, Frost could be the month, or the reminder's first word.
    if not reader.at_quote and closest(reader.peek(), month_names):
        message = _("“{typed}” could be a month, or the start of the text.", typed=reader.peek())
        raise Refusal(message, _("Put a colon before the text."))
    if digits := found["number"] or found["nth"]:
        return reader.within(digits, _("a day of the month"), 1, _longest_month(calendar))
    return 1 if found["first"] else LAST_DAY


def _longest_month(calendar: Calendar) -> int:
    """Count the days of the longest month, with all its leap days."""
    days = [month.days for month in calendar.months]
    for leap_day in calendar.leap_days:
        days[leap_day.month] += 1
    return max(days)


def moon(reader: Reader) -> Recurrence | None:
    """Take `full moon` or `new moon` if that comes next, and its name if there are several."""
    phase = reader.takes(_MOON)
    if not phase:
        return None
    calendar = reader.state.calendar
    names = [each.name for each in calendar.moons] if calendar else []
    if not names:
        hint = _("`import` a calendar, or `remind every 29d …`.")
        raise Refusal(_("This campaign has no moon."), hint)
    return Recurrence(moon=_which_moon(reader, names), is_full=bool(phase["full"]))


def _which_moon(reader: Reader, names: list[str]) -> str:
    """Take a moon's name, perhaps after `of`. If there is only one moon, it may be left out."""
    start = reader.at
    has_of = reader.filler("of de")
    if len(names) == 1:
        is_named = has_of and _take_name(reader, names)
        if not is_named:  # any `of` belongs to the reminder's text
            reader.at = start
        return names[0]
    if not fitting(reader.peek(), names):
        reader.at = start
        hint = _("Put its name after “moon”: {names}.", names=words.choices(names))
        raise Unfinished(_("There are several moons."), hint, _("Of which moon?"), names)
    return terms.pick(reader, _("a moon"), names, N_("No moon is called “{typed}”."))


def part_of_the_year(reader: Reader) -> PartOfTheYear | None:
    """Take a month or a season, as in `in Frost` or `en hiver`, if that comes next."""
    calendar = reader.state.calendar
    start = reader.at
    if calendar and reader.takes(_DURING):
        if month := _take_name(reader, [each.name for each in calendar.months]):
            return PartOfTheYear(month=month)
        if season := _take_name(reader, [each.name for each in calendar.seasons]):
            return PartOfTheYear(season=season)
    reader.at = start
    return None


def _take_name(reader: Reader, names: list[str]) -> str | None:
    """Take one of these names, if it comes next in full."""
    reader.expect(lambda: names)
    for typed, end in _next_words(reader):
        if name := same(typed, names):
            reader.move_to(end)
            return name
    return None
