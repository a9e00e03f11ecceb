"""A reminder falls due when the clock reaches it."""

from collections.abc import Iterator

from attrs import frozen

from events.base import DAY, Event
from events.reminders import DailyReminderSet, ReminderDue, ReminderSet, ReminderStopped
from replay.state import State
from tracker.engine.outcome import Code, Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Span, stored, upcast, with_days
from tracker.features.hooks import ends_a_journey, falls_due


@stored("remind", version=2)
@frozen
class Remind(Request):
    span: Span
    text: str

    for_the_gm_alone = True
    secrecy = Secrecy.WORDS
    is_play = False


upcast("remind", 1)(with_days)


@stored("remind_daily")
@frozen
class RemindDaily(Remind):
    pass


@stored("stop_reminder")
@frozen
class StopReminder(Request):
    reminder: int

    secrecy = Secrecy.WORDS
    is_play = False


class Against(Code):
    NO_REMINDER = "no_reminder"


@decides(Remind, RemindDaily)
def set_reminder(state: State, request: Remind, dice: Dice) -> Outcomes:
    kind = DailyReminderSet if isinstance(request, RemindDaily) else ReminderSet
    yield kind(request.entry, request.text, state.clock + request.span.length(state), secret=True)


@decides(StopReminder)
def stop_reminder(state: State, request: StopReminder, dice: Dice) -> Outcomes:
    reminder = next((r for r in state.reminders if r.id == request.reminder), None)
    if reminder:
        yield ReminderStopped(reminder.id, reminder.text, secret=True)
    else:
        yield Against.NO_REMINDER(entry=request.reminder)


@falls_due(20)
def reminders_due(state: State, end: int) -> Iterator[Event]:
    for reminder in state.reminders:
        for at in range(reminder.at, end + 1, DAY)[: None if reminder.daily else 1]:
            yield ReminderDue(reminder.id, reminder.text, at, secret=True)


@ends_a_journey(0)
def next_deadline(state: State) -> int | None:
    return min((reminder.at for reminder in state.reminders if not reminder.daily), default=None)
