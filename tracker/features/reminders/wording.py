"""Reminders, in words."""

from collections.abc import Iterator

from attrs import frozen

from events.reminders import DailyReminderSet, ReminderDue, ReminderSet, ReminderStopped
from replay.state import State
from tracker import words
from tracker.engine.objections import objections
from tracker.features.reminders.rules import Against
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, tells, told_with_others
from tracker.views.listing import Listing
from tracker.views.screen import QUIET, Line
from tracker.views.status import soon
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answers,
    in_status,
    story_json,
    story_values,
)
from tracker.voice import Voice

objections({
    Against.NO_REMINDER: (
        N_("#{entry} is no reminder that is still to come."), N_("`status` gives their numbers.")
    ),
})  # fmt: skip
told_with_others(ReminderStopped)


@answers(DailyReminderSet)
def daily_set(voice: Voice, event: DailyReminderSet) -> Iterator[Line]:
    yield Line(
        words.labelled(_("Reminder each day at {hour}", hour=words.hour(event.at)), event.text)
    )
    yield Line(_("`remind stop {n}` ends it.", n=event.reminder), QUIET)


@answers(ReminderStopped)
def reminder_stopped(voice: Voice, event: ReminderStopped) -> Line:
    return Line(words.labelled(_("Reminder stopped"), event.text))


@answers(ReminderSet)
def reminder_set(voice: Voice, event: ReminderSet) -> Line:
    time, hour, day = (
        words.duration(event.at - voice.clock),
        words.hour(event.at),
        words.date(event.at),
    )
    label = _("Reminder in {time}, at {hour} on {date}", time=time, hour=hour, date=day)
    return Line(words.labelled(label, event.text))


@answers(ReminderDue)
def reminder_due(voice: Voice, event: ReminderDue) -> Line:
    return Line(words.labelled(_("reminder"), event.text))


@frozen
class Reminded(Fact):
    text: str
    ahead: int | None = None  # the minute that it is set for, unless it is now

    once = True

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.ahead is None:
            return words.labelled(_("reminder"), self.text)
        return words.labelled(_("Reminder for {when}", when=words.when(self.ahead)), self.text)


@tells(ReminderSet, DailyReminderSet)
def tell_set(voice: Voice, event: ReminderSet) -> Fact:
    return Reminded(event.text, event.at, salience=Salience.MINOR)


@tells(ReminderDue)
def tell_due(voice: Voice, event: ReminderDue) -> Fact:
    return Reminded(event.text)


@in_status(60)
def reminders_in_status(voice: Voice) -> Iterator[Listing]:
    listed = [
        words.annotated(
            f"{soon(voice.state, r.at)} {r.text}", f"#{r.id}", spelled("daily") * r.daily
        )
        for r in sorted(voice.state.reminders, key=lambda reminder: reminder.at)
    ]
    yield Listing(_("Reminders"), listed)


@story_values(20)
def reminder_values(voice: Voice) -> Values:
    return {
        f"reminder:{r.id}": Value(
            _("reminder"),
            words.annotated(r.text, words.when(r.at), spelled("daily") * r.daily),
            quiet=True,
        )
        for r in voice.state.reminders
    }


@story_json(30)
def reminders_json(state: State) -> Json:
    due = state.reminders
    return {
        "reminders": [
            {"day": words.day(r.at), "time": words.hour(r.at), "text": r.text, "daily": r.daily}
            for r in due
        ]
    }
