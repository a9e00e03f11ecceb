"""The field of `date`, which says what today is in the game's calendar.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.
"""

from collections.abc import Iterator

from events.calendar import Calendar
from replay.calendar import Date, date_of, day_number
from tracker import words
from tracker.features.calendar.grammar import day_ahead
from tracker.features.calendar.rules import SetDate
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, Need, declares, opens
from tracker.language.drafts.kinds import Typed, written_name
from tracker.voice import Voice


def _written(voice: Voice, calendar: Calendar, date: Date) -> str:
    """A date as it is typed: `3 Thaw 312`."""
    month = written_name(voice, calendar.months[date.month].name)
    return f"{day_number(calendar, date)} {month} {date.year}"


def _dates_near(voice: Voice) -> list[str]:
    """Yesterday, today and the next few days, less any that has a name and no number."""
    calendar = voice.state.calendar
    if not calendar:
        return []
    today = words.day(voice.state.clock)
    dates = [date_of(calendar, day) for day in range(today - 1, today + 4)]
    numbered = [date for date in dates if isinstance(day_number(calendar, date), int)]
    return [_written(voice, calendar, date) for date in numbered]


@declares("date")
def date(voice: Voice, draft: Draft) -> Iterator[Field]:
    """The date may be left out, which only shows it, unless the line has a caption."""
    kind = Typed(shown_as=N_("DATE"), takes=day_ahead, usual=lambda: _dates_near(voice))
    need: Need = "needed" if draft.one("caption") else "optional"
    yield Field("date", _("Today is"), kind, need=need, note=_("It passes no time."))


@opens
def open_date(voice: Voice, request: SetDate) -> Draft:
    """The draft is empty if a correction has taken away the calendar that had its month."""
    calendar = voice.state.calendar
    if not calendar or request.month >= len(calendar.months):
        return Draft("date")
    given = Date(request.year, request.month, request.day)
    return Draft.of("date", date=_written(voice, calendar, given))
