"""What the players see of reminders: nothing. The two texts go in the manual."""

from events.reminders import (
    DailyReminderSet,
    RecurringReminderSet,
    ReminderDue,
    ReminderSet,
    ReminderStopped,
)
from tracker.engine.secrecy.sight import never, sight

_EVENTS = (ReminderSet, DailyReminderSet, RecurringReminderSet, ReminderDue, ReminderStopped)

sight("Reminders", "Nothing: they are your preparation", never, *_EVENTS)
