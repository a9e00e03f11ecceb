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


@frozen
class Recurrence:
    """Every so many minutes; or else at an hour of a moon's first full or new day, or of a date."""

    every: int = 0
    moon: str = ""
    is_full: bool = True
    month: str = ""
    day: int = 0
    hour: int = 0  # a minute of the day


@stored("recurring_reminder_set")
@frozen
class RecurringReminderSet(ReminderSet):
    """`at` is its first time. The others are worked out from the calendar as it then is."""

    recurs: Recurrence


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
