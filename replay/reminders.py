"""The alerts that the GM is waiting for."""

from typing import TYPE_CHECKING

from attrs import define

from events.base import DAY
from events.ids import EntryId
from events.reminders import DailyReminderSet, ReminderDue, ReminderSet, ReminderStopped
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Reminder:
    id: EntryId
    text: str
    at: int
    daily: bool


@folds
def reminder_set(state: "State", event: ReminderSet | DailyReminderSet) -> None:
    is_daily = isinstance(event, DailyReminderSet)
    state.reminders.append(Reminder(event.reminder, event.text, event.at, is_daily))


@folds
def reminder_done(state: "State", event: ReminderDue | ReminderStopped) -> None:
    reminder = next(reminder for reminder in state.reminders if reminder.id == event.reminder)
    if reminder.daily and isinstance(event, ReminderDue):
        reminder.at = event.at + DAY
    else:
        state.reminders.remove(reminder)
