"""The command that sets a reminder, or stops one."""

import re

from tracker.engine.request import Request, Span
from tracker.features.reminders.rules import Remind, RemindDaily, StopReminder
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import prose, terms, times
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

_EVERY_DAY = re.compile(r"(?:(?:every|each)\s+day|chaque\s+jour|tous\s+les\s+jours)\b", re.I)

keywords(daily="quotidien", stop="stop arrête")


@command(
    "remind rappel", "survival",
    N_("remind TIME TEXT | remind [daily] at HOUR TEXT | remind stop N"),
    N_("An alert for you alone, when that time comes."), N_("remind 2h The torch burns out."),
    tried="reminder alarm timer alarme",
)  # fmt: skip
def remind(reader: Reader) -> Request:
    if reader.keyword("stop"):
        return StopReminder(terms.entry_number(reader))
    if reader.keyword("daily") or reader.takes(_EVERY_DAY):
        reader.keyword("at")
        return RemindDaily(Span(times.hour_of_day(reader), until=True), _text(reader))
    return Remind(times.span(reader, "at", shortest=1), _text(reader))


def _text(reader: Reader) -> str:
    if reader.sees(_EVERY_DAY) or reader.sees_keyword("daily"):
        raise Refusal(
            _("“{typed}” looks like more of the line, not like its text.", typed=reader.peek()),
            reader.form,
        )
    return prose.text(reader, _("what to remind you of"), "time")
