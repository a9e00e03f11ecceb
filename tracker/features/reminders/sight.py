"""What the players see of reminders: nothing.

`sight` takes two texts for the manual (what it is, and how much of it they see), then the function
that filters those events for the players, then the kinds of event.
"""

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
