"""Events for reminders: alerts that the GM asks to get at some game time."""

from attrs import frozen

from events.base import Event, stored
from events.ids import EntryId

LAST_DAY = -1  # of a month, however long it is


@stored("reminder_set")
@frozen
class ReminderSet(Event):
    reminder: EntryId  # its id, which is the number of the entry that set it
    text: str
    at: int  # the game minute at which it is due


@stored("daily_reminder_set")
@frozen
class DailyReminderSet(ReminderSet):
    """It comes back at the same hour, until it is stopped."""


@frozen
class Recurrence:
    """When a reminder comes back: `every` so many minutes, or at an hour of certain days.

    Those days are a moon's first full or new day, a weekday, a day of each month, or a date.
    """

    every: int = 0
    moon: str = ""
    is_full: bool = True  # or else that moon is new
    month: str = ""  # that of the date, or the only one in which it comes
    day: int = 0  # of the month
    hour: int = 0  # a minute of the day
    weekday: str = ""
    is_monthly: bool = False
    season: str = ""  # the only one in which it comes
    stride: int = 0  # if not 0, it counts such days from its first time: 2 for every other one


@stored("recurring_reminder_set", version=2)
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
    """Its time has come, and the GM is told."""

    reminder: EntryId
    text: str
    at: int
