"""A reminder falls due when the clock reaches it."""

from collections.abc import Iterator

from attrs import frozen

from events.base import Event
from events.reminders import ReminderDue, ReminderSet
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Span, stored, upcast, with_days
from tracker.features.hooks import falls_due


@stored("remind", version=2)
@frozen
class Remind(Request):
    span: Span
    text: str

    secrecy = Secrecy.WORDS
    is_play = False


upcast("remind", 1)(with_days)


@decides(Remind)
def set_reminder(state: State, request: Remind, dice: Dice) -> Outcomes:
    at = state.clock + request.span.length(state)
    yield ReminderSet(request.entry, request.text, at, secret=True)


@falls_due(20)
def reminders_due(state: State, end: int) -> Iterator[Event]:
    for reminder in state.reminders:
        if reminder.at <= end:
            yield ReminderDue(reminder.id, reminder.text, reminder.at, secret=True)
