"""The command for the date, in the game's own calendar.

Each `@command` gives the command's English and French names, its section of `help`, and a summary.
Its function reads the rest of the typed line, and returns what is asked for.
"""

from replay.calendar import date_of
from tracker import words
from tracker.engine.objections import worded
from tracker.features.calendar.rules import AgainstCalendar, SetDate
from tracker.features.calendar.wording import show_date
from tracker.i18n import N_, _
from tracker.language import dates
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@command(
    "date date",
    "world",
    N_("Today's date, season and moons; or say what today is. It passes no time."),
    N_("date"),
    tried="calendar today calendrier",
)
def date(reader: Reader) -> Understood:
    """Read `date 3 Thaw 312`. Alone, it shows today's."""
    calendar = reader.state.calendar
    if reader.done:
        return showing(show_date)
    if not calendar:
        raise Refusal(*worded(reader.voice, AgainstCalendar.NO_CALENDAR()))
    today = date_of(calendar, day_ahead(reader))
    return SetDate(today.year, today.month, today.day)


def day_ahead(reader: Reader) -> int:
    """Take a date, and give the campaign's day that has it."""
    day = dates.day(reader, coming=False)
    if day is None:
        example = _("For example: {example}", example=words.date(reader.state.clock))
        raise reader.wanted(_("a date"), hint=example)
    return day
