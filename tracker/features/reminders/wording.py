"""Reminders in words: in the answer to a line, in a recap, and in the list of those to come.

`@answers` words an event for the GM just after its line, and `@foretells` words an event in a
forecast. `@tells` turns an event into a `Fact` for the recap. Salience is how much a fact matters
in a recap. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it other words,
`drawn_as` gives what is drawn instead, and `for_typists` leaves it out.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from attrs import frozen

from events.base import DAY
from events.reminders import (
    DailyReminderSet,
    Recurrence,
    RecurringReminderSet,
    ReminderDue,
    ReminderSet,
    ReminderStopped,
)
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.reminders.panels import recurrence_text
from tracker.features.reminders.rules import AgainstReminders
from tracker.i18n import N_, _
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, tells, told_with_others
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.panels import ranked, story_items
from tracker.views.parts import Remark
from tracker.views.wording import answers, foretells
from tracker.voice import Voice

# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstReminders.NO_REMINDER: (
            N_("#{entry} is no reminder that is still to come."),
            N_("`remind` alone gives their numbers."),
        ),
        AgainstReminders.NO_SUCH_DAY: (
            N_("The calendar has no such day to come."),
            N_("`date` alone gives today's."),
        ),
    }
)
# This event gets no sentence of its own in a recap.
told_with_others(ReminderStopped)


@answers
def daily_set(voice: Voice, event: DailyReminderSet) -> Iterator[Line]:
    yield Line(
        words.labelled(_("Reminder each day at {hour}", hour=words.hour(event.at)), event.text)
    )
    yield _stops_no_journey()
    yield Line(_("`remind stop {n}` ends it.", n=event.reminder), QUIET).for_typists()


def _stops_no_journey() -> Line:
    line = Line(_("A daily reminder doesn't stop `travel` or `camp`."), QUIET)
    return line.for_taps(_("A daily reminder doesn't stop a journey or a camp."))


def _has_a_short_month(voice: Voice, recurs: Recurrence) -> bool:
    """Is it monthly, on a day that some month is too short to have?"""
    calendar = voice.state.calendar
    if not (calendar and recurs.is_monthly):
        return False
    # A month of one day, or one outside the week, is a feast and is not counted.
    return any(1 < month.days < recurs.day for month in calendar.months if month.in_week)


@answers
def recurring_set(voice: Voice, event: RecurringReminderSet) -> Iterator[Line]:
    label = _(
        "Reminder {when}, first on {first}",
        when=recurrence_text(event.recurs),
        first=words.when(event.at),
    )
    yield Line(words.labelled(label, event.text))
    if _has_a_short_month(voice, event.recurs):
        yield Line(_("In a shorter month, it comes on the last day."))
    if event.recurs.every == DAY:
        yield _stops_no_journey()
    yield Line(_("`remind stop {n}` ends it.", n=event.reminder), QUIET).for_typists()


@foretells
def reminder_ahead(voice: Voice, event: ReminderDue) -> str:
    """Word a reminder that is still to come, with how often it comes back."""
    reminder = next(each for each in voice.state.reminders if each.id == event.reminder)
    often = recurrence_text(reminder.recurs) if reminder.recurs else ""
    if reminder.daily:
        often = words.every(DAY)
    return words.annotated(_("reminder"), event.text, often)


@answers
def reminder_stopped(voice: Voice, event: ReminderStopped) -> Line:
    return Line(words.labelled(_("Reminder stopped"), event.text))


@answers
def reminder_set(voice: Voice, event: ReminderSet) -> Line:
    label = _(
        "Reminder in {time}, at {hour} on {date}",
        time=words.duration(event.at - voice.clock),
        hour=words.hour(event.at),
        date=words.date(event.at),
    )
    return Line(words.labelled(label, event.text))


@answers
def reminder_due(voice: Voice, event: ReminderDue) -> Line:
    text = words.labelled(_("reminder"), event.text)
    return Line(text).drawn_as(Remark(words.capital(text), ALERT))


@frozen
class Reminded(Fact):
    """A reminder that was set or came due, as the GM's own recap tells it."""

    text: str
    ahead: int | None = None  # the minute that it is set for, unless it is now

    once = True  # it is told only once a session, however often it recurs

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.ahead is None:
            return words.labelled(_("reminder"), self.text)
        return words.labelled(_("Reminder for {when}", when=words.when(self.ahead)), self.text)


@tells
def tell_set(voice: Voice, event: ReminderSet | DailyReminderSet | RecurringReminderSet) -> Fact:
    return Reminded(event.text, ahead=event.at, salience=Salience.MINOR)


@tells
def tell_due(voice: Voice, event: ReminderDue) -> Fact:
    return Reminded(event.text)


def show_reminders(campaign: Campaign) -> list[Line]:
    """Answer `remind` alone: a line for each reminder, the soonest first."""
    listed = ranked(story_items(campaign.voice, "reminders"))
    return [Line(f"#{item.key} {item.text}").for_taps(item.text) for item in listed]
