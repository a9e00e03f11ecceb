"""How `remind` is typed: it sets an alert for the GM at some time in the story, or stops one.

A `Span` is the wait until a reminder first comes: so many minutes or, with `until`, the time until
that minute of the day.

In a `@command`, `names` are its English and French words, and `tried` lists words that only get a
hint.

`bare` strips case and accents.
"""

import re

import attrs

from events.ids import EntryId
from replay.spelling import bare
from tracker import words
from tracker.engine.request import Request, Span
from tracker.features.reminders import qualifiers, when
from tracker.features.reminders.rules import Remind, RemindAgainAndAgain, RemindDaily, StopReminder
from tracker.features.reminders.wording import show_reminders
from tracker.i18n import N_, _
from tracker.language import terms, times
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader, short
from tracker.language.registry import command
from tracker.refusal import Refusal

_A_NUMBER = re.compile(r"#?\s*[0-9]+\s*$")  # `12` or `#12`, ending the line


@command(
    names="remind rappel reminders rappels",
    section="survival",
    summary=N_("An alert for you alone, when that time comes."),
    example=N_("remind 2h The torch burns out."),
    tried="reminder alarm timer alarme",
    label=N_("Reminder"),
)
def remind(reader: Reader) -> Understood:
    """Read one of these lines:

    remind                               lists them
    remind stop 12                       ends the one that entry 12 set
    remind every Friday at 9h Market     comes again and again
    remind tomorrow evening Ambush       comes on a day that is named
    remind 2h The torch burns out        comes after a while, or `at` an hour
    """
    if reader.done and reader.state.reminders:
        return showing(show_reminders)
    if reader.keyword("stop"):
        return StopReminder(which(reader))
    if schedule := when.schedule(reader):
        return _again_and_again(reader, schedule)
    if named := when.named_day(reader):
        day, hour = named
        # `remind tomorrow evening`. `qualifiers.text` refuses a text that seems to go on about
        # when.
        span = when.moment(reader, day, hour)
        return Remind(span, qualifiers.text(reader, names_its_days=True, has_an_hour=bool(hour)))
    return Remind(times.span(reader, "at", shortest=1), qualifiers.text(reader))


def which(reader: Reader) -> EntryId:
    """Read which reminder is meant: by its entry's number, or by words of its text."""
    if reader.done or reader.sees(_A_NUMBER):
        return terms.entry_number(reader)
    typed = reader.rest()
    sought = bare(typed.strip('"'))
    found = [reminder for reminder in reader.state.reminders if sought in bare(reminder.text)]
    if len(found) == 1:
        return found[0].id
    message = N_("Several reminders say “{typed}”.") if found else N_("No reminder says “{typed}”.")
    raise Refusal(_(message, typed=short(typed)), _("`remind` alone gives their numbers."))


def _again_and_again(reader: Reader, schedule: when.Schedule) -> Request:
    """Read the text of a reminder that comes back, and make its request."""
    text = qualifiers.text(reader, names_its_days=True, has_an_hour=schedule.hour is not None)
    if schedule.is_daily:
        return RemindDaily(Span(schedule.minute, until=True), text)
    period = schedule.recurs.every
    if not period:  # the calendar decides its days, so the span is not used
        # `every Friday at 9h`, or `every month on the 1st`.
        recurs = attrs.evolve(schedule.recurs, hour=schedule.minute)
        return RemindAgainAndAgain(Span(0), text, recurs)
    until_the_first = Span(period)
    # `every 3 days at 9h` first comes at 9h, on the day that is 3 days from now.
    if schedule.hour:
        first_day = words.day(reader.state.clock + period)
        until_the_first = Span(schedule.minute, until=True, day=first_day)
    return RemindAgainAndAgain(until_the_first, text, schedule.recurs)
