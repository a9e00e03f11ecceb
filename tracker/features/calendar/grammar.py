"""The command for the date, in the game's own calendar.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint. `showing(f)` answers by calling `f`,
and changes nothing.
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
    names="date date",
    section="world",
    summary=N_("Today's date, season and moons; or say what today is. It passes no time."),
    example=N_("date"),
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
