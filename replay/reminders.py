"""Folds for the reminders that the GM has set, and that are still to come.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A stride makes a reminder skip some of its days: 2 is every other one.
"""

from typing import TYPE_CHECKING

from attrs import define

from events.base import DAY
from events.ids import EntryId
from events.reminders import (
    DailyReminderSet,
    Recurrence,
    RecurringReminderSet,
    ReminderDue,
    ReminderSet,
    ReminderStopped,
)
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Reminder:
    id: EntryId  # the entry that set it
    text: str
    at: int  # the game minute at which it is due
    daily: bool
    recurs: Recurrence | None = None  # then `at` is its first time, or with a stride its latest


@folds
def reminder_set(
    state: "State", event: ReminderSet | DailyReminderSet | RecurringReminderSet
) -> None:
    is_daily = isinstance(event, DailyReminderSet)
    recurs = event.recurs if isinstance(event, RecurringReminderSet) else None
    reminder = Reminder(event.reminder, event.text, event.at, daily=is_daily, recurs=recurs)
    state.reminders.append(reminder)


@folds
def reminder_done(state: "State", event: ReminderDue | ReminderStopped) -> None:
    """Remove a reminder that was stopped, or that came only once. Move any other on."""
    reminder = next(reminder for reminder in state.reminders if reminder.id == event.reminder)
    if isinstance(event, ReminderStopped) or not (reminder.daily or reminder.recurs):
        state.reminders.remove(reminder)
    elif reminder.daily:
        reminder.at = event.at + DAY
    elif reminder.recurs and reminder.recurs.stride:  # its next time is counted from this one
        reminder.at = event.at
