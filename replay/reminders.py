"""The alerts that the GM is waiting for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events.reminders import ReminderDue, ReminderSet
from replay.projection import (
    folds,
    never_shown,
)

if TYPE_CHECKING:
    from replay.state import State


@define
class Reminder:
    id: int
    text: str
    at: int


never_shown(ReminderSet, ReminderDue)


@folds(ReminderSet)
def reminder_set(state: State, event: ReminderSet) -> None:
    state.reminders.append(Reminder(event.reminder, event.text, event.at))


@folds(ReminderDue)
def reminder_due(state: State, event: ReminderDue) -> None:
    state.reminders = [reminder for reminder in state.reminders if reminder.id != event.reminder]
