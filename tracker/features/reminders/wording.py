"""Reminders, in words."""

from collections.abc import Iterator

from rich.text import Text

from events.reminders import ReminderDue, ReminderSet
from replay.state import State
from tracker import words
from tracker.i18n import _
from tracker.views.screen import Line
from tracker.views.status import soon
from tracker.views.wording import (
    Facts,
    Json,
    answers,
    counted,
    in_status,
    story_facts,
    story_json,
    tells,
)
from tracker.voice import Voice

SHOWN = 5


@answers(ReminderSet)
def reminder_set(voice: Voice, event: ReminderSet) -> Line:
    time, hour, day = (
        words.duration(event.at - voice.clock),
        words.hour(event.at),
        words.day(event.at),
    )
    label = _("Reminder in {time}, at {hour} on day {day}", time=time, hour=hour, day=day)
    return Line(words.labelled(label, event.text))


@answers(ReminderDue)
def reminder_due(voice: Voice, event: ReminderDue) -> Line:
    return Line(words.labelled(_("reminder"), event.text))


@tells(ReminderSet)
def tell_set(voice: Voice, event: ReminderSet) -> str:
    label = _("Reminder for {when}", when=words.when(event.at))
    return words.stop(words.labelled(label, event.text)) if voice.full else ""


@tells(ReminderDue)
def tell_due(voice: Voice, event: ReminderDue) -> str:
    return words.stop(words.labelled(words.capital(_("reminder")), event.text))


@in_status(60)
def reminders_in_status(voice: Voice) -> Iterator[Text]:
    due = sorted(voice.state.reminders, key=lambda reminder: reminder.at)
    listed = [f"{soon(voice.state, reminder.at)} {reminder.text}" for reminder in due[:SHOWN]]
    listed += [_("{n} more", n=len(due) - SHOWN)] if len(due) > SHOWN else []
    if listed:
        yield Text(words.labelled(_("Reminders"), words.clauses(listed)))


@story_facts(20)
def reminder_facts(voice: Voice) -> Facts:
    return {"reminders": counted(_("reminders"), len(voice.state.reminders))}


@story_json(30)
def reminders_json(state: State) -> Json:
    due = state.reminders
    return {
        "reminders": [
            {"day": words.day(r.at), "time": words.hour(r.at), "text": r.text} for r in due
        ]
    }
