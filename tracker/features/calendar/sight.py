"""What the players see of the calendar.

Each `sight` gives a subject and what is seen of it, for the manual; then whether those events reach
the players `whole` or `never`.
"""

from events.calendar import CalendarSet, Redated
from tracker.engine.secrecy.sight import never, sight, whole

sight("The calendar", "All", whole, CalendarSet)
sight("That a date has changed", "Nothing: it is an alert for you", never, Redated)
