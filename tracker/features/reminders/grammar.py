"""The command that sets a reminder, or stops one."""

import re

import attrs
from attrs import frozen

from events.base import DAY
from events.ids import EntryId
from events.reminders import Recurrence
from replay.calendar import date_of, day_number
from replay.spelling import bare
from tracker import words
from tracker.engine.request import Request, Span
from tracker.features.reminders.rules import Remind, RemindAgainAndAgain, RemindDaily, StopReminder
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import dates, prose, terms, times
from tracker.language.actions import Look, Understood
from tracker.language.expected import Expected
from tracker.language.reader import Reader, short
from tracker.language.registry import command
from tracker.refusal import Incomplete, Refusal
from tracker.text import fitting

_EVERY_DAY = re.compile(r"(?:(?:every|each)\s+day|chaque\s+jour|tous\s+les\s+jours)\b", re.I)

_EVERY_YEAR = re.compile(r"(?:(?:every|each)\s+year|chaque\s+ann[ée]e|tous\s+les\s+ans)\b", re.I)
_EVERY_MOON = re.compile(
    rf"(?:[aà]\s+)?{times.EVERY.pattern}\s+(?:(?P<full>full|pleines?)|new|nouvelles?)\s+(?:moon|lune)s?\b",
    re.IGNORECASE,
)
_AN_HOUR = re.compile(r"[0-9]|noon|midi|midnight|minuit", re.IGNORECASE)

_A_NUMBER = re.compile(r"#?\s*[0-9]+\s*$")


@frozen
class ShowReminders(Look):
    pass


keywords(daily="quotidien", yearly="annuel")


@command(
    "remind rappel reminders rappels", "survival",
    N_(
        "remind TIME TEXT | remind [daily] at HOUR TEXT | remind every TIME|full moon TEXT | "
        "remind yearly at DATE TEXT | remind stop N|WORDS"
    ),
    N_("An alert for you alone, when that time comes."), N_("remind 2h The torch burns out."),
    tried="reminder alarm timer alarme",
)  # fmt: skip
def remind(reader: Reader) -> Understood:
    if reader.done and reader.state.reminders:
        return ShowReminders()
    if reader.keyword("stop"):
        return StopReminder(_which(reader))
    if reader.keyword("daily") or reader.takes(_EVERY_DAY):
        reader.keyword("at")
        return RemindDaily(Span(times.hour_of_day(reader), until=True), _text(reader))
    if reader.keyword("yearly") or reader.takes(_EVERY_YEAR):
        return _by_the_calendar(reader, _yearly(reader))
    if phase := reader.takes(_EVERY_MOON):
        return _by_the_calendar(reader, _each_moon(reader, is_full=bool(phase["full"])))
    if every := times.period(reader):
        first = Span(every)
        if every % DAY == 0 and _at_an_hour(reader):
            first = Span(times.hour_of_day(reader), True, words.day(reader.state.clock + every))
        return RemindAgainAndAgain(first, _text(reader), Recurrence(every))
    return Remind(times.span(reader, "at", shortest=1), _text(reader))


def _which(reader: Reader) -> EntryId:
    """By its entry's number, or by words of its text."""
    if reader.done or reader.sees(_A_NUMBER):
        return terms.entry_number(reader)
    typed = reader.rest()
    found = [r for r in reader.state.reminders if bare(typed.strip('"')) in bare(r.text)]
    if len(found) == 1:
        return found[0].id
    message = N_("Several reminders say “{typed}”.") if found else N_("No reminder says “{typed}”.")
    raise Refusal(_(message, typed=short(typed)), _("`remind` alone gives their numbers."))


def _at_an_hour(reader: Reader) -> bool:
    """Take the `at` of `at 6h`, and not that of `at the gate`."""
    start = reader.at
    if not (reader.keyword("at") and reader.sees(_AN_HOUR)):
        reader.at = start
    return reader.at != start


def _by_the_calendar(reader: Reader, recurs: Recurrence) -> Request:
    hour = times.hour_of_day(reader) if _at_an_hour(reader) else times.MORNING
    return RemindAgainAndAgain(Span(0), _text(reader), attrs.evolve(recurs, hour=hour))


def _yearly(reader: Reader) -> Recurrence:
    if not (calendar := reader.state.calendar):
        raise Refusal(
            _("With no calendar, there is no year."), _("`import` one, or `remind every 365d …`.")
        )
    reader.keyword("at")
    start = reader.at
    if (day := dates.day(reader, coming=True)) is None:
        raise reader.wanted(_("a date"), Expected("words", _("On which date?"), is_verbatim=True))
    if len(re.findall("[0-9]+", reader.text[start : reader.at])) > 1:
        raise Refusal(_("A yearly reminder takes no year."), _("Put a colon before the text."))
    date = date_of(calendar, day)
    return Recurrence(month=calendar.months[date.month].name, day=int(day_number(calendar, date)))


def _each_moon(reader: Reader, is_full: bool) -> Recurrence:
    calendar = reader.state.calendar
    if not (names := [moon.name for moon in calendar.moons] if calendar else []):
        raise Refusal(
            _("This campaign has no moon."), _("`import` a calendar, or `remind every 29d …`.")
        )
    if not names[1:]:
        return Recurrence(moon=names[0], is_full=is_full)
    reader.filler("of de")
    if not any(fitting(typed, names) for typed in filter(None, [reader.peek()])):
        asked = reader.here(Expected("choice", _("Of which moon?"), tuple(names)))
        hint = _("Put its name after “moon”: {names}.", names=words.choices(names))
        raise Incomplete(_("There are several moons."), hint, expected=asked)
    name = terms.pick(reader, _("a moon"), names, N_("No moon is called “{typed}”."))
    return Recurrence(moon=name, is_full=is_full)


def _text(reader: Reader) -> str:
    if (
        reader.sees(_EVERY_DAY)
        or reader.sees(_EVERY_YEAR)
        or reader.sees(_EVERY_MOON)
        or reader.sees_keyword("daily")
    ):
        raise Refusal(
            _("“{typed}” looks like more of the line, not like its text.", typed=reader.peek()),
            reader.form,
        )
    return prose.text(reader, _("what to remind you of"), "time")
