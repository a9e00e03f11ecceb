"""Alerts that the GM asked for."""

from attrs import frozen

from events.base import Event, stored


@stored("reminder_set")
@frozen
class ReminderSet(Event):
    reminder: int
    text: str
    at: int


@stored("reminder_due")
@frozen
class ReminderDue(Event):
    reminder: int
    text: str
    at: int
