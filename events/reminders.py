"""Alerts that the GM asked for."""

from attrs import frozen

from events.base import Event, stored
from events.ids import EntryId


@stored("reminder_set")
@frozen
class ReminderSet(Event):
    reminder: EntryId
    text: str
    at: int


@stored("daily_reminder_set")
@frozen
class DailyReminderSet(ReminderSet):
    """It comes back at the same hour, until it is stopped."""


@stored("reminder_stopped")
@frozen
class ReminderStopped(Event):
    reminder: EntryId
    text: str


@stored("reminder_due")
@frozen
class ReminderDue(Event):
    reminder: EntryId
    text: str
    at: int
