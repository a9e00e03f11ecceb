"""A reminder falls due when the clock reaches it."""

from collections.abc import Iterator

from attrs import frozen

from events.base import DAY, Event
from events.ids import EntryId
from events.reminders import DailyReminderSet, ReminderDue, ReminderSet, ReminderStopped
from replay.state import State
from tracker.engine.outcome import Code, Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Span, stored_request
from tracker.features.hooks import ends_a_journey, falls_due


@stored_request("remind", version=2)
@frozen
class Remind(Request):
    span: Span
    text: str

    for_the_gm_alone = True
    secrecy = Secrecy.WORDS
    is_play = False


@stored_request("remind_daily")
@frozen
class RemindDaily(Remind):
    pass


@stored_request("stop_reminder")
@frozen
class StopReminder(Request):
    reminder: EntryId

    secrecy = Secrecy.WORDS
    is_play = False


class AgainstReminders(Code):
    NO_REMINDER = "no_reminder"


@decides
def set_reminder(state: State, request: Remind | RemindDaily, dice: Dice) -> Outcomes:
    kind = DailyReminderSet if isinstance(request, RemindDaily) else ReminderSet
    yield kind(request.entry, request.text, state.clock + request.span.length(state), secret=True)


@decides
def stop_reminder(state: State, request: StopReminder, dice: Dice) -> Outcomes:
    reminder = next((r for r in state.reminders if r.id == request.reminder), None)
    if reminder:
        yield ReminderStopped(reminder.id, reminder.text, secret=True)
    else:
        yield AgainstReminders.NO_REMINDER(entry=request.reminder)


@falls_due
def reminders_due(state: State, end: int) -> Iterator[Event]:
    for reminder in state.reminders:
        for at in range(reminder.at, end + 1, DAY)[: None if reminder.daily else 1]:
            yield ReminderDue(reminder.id, reminder.text, at, secret=True)


@ends_a_journey
def next_deadline(state: State) -> int | None:
    return min((reminder.at for reminder in state.reminders if not reminder.daily), default=None)
