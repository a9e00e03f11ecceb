"""Setting and stopping reminders: alerts for the GM, due when the story's clock reaches them.

A time is a count of minutes since the campaign began. A reminder is known by the number of the
entry (the line of play) that set it.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session. `@falls_due` functions give the events that passing time
brings.
"""

from collections.abc import Iterator
from itertools import islice

import attrs
from attrs import frozen

from events.base import DAY, Event
from events.calendar import Calendar
from events.ids import EntryId
from events.reminders import (
    DailyReminderSet,
    Recurrence,
    RecurringReminderSet,
    ReminderDue,
    ReminderSet,
    ReminderStopped,
)
from replay.calendar import date_of, day_number
from replay.state import State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Span, stored_request
from tracker.features.hooks import ends_a_journey, falls_due
from tracker.features.reminders.recurring import by_the_calendar, times_of


@stored_request("remind", version=2)
@frozen
class Remind(Request):
    """A reminder that comes once."""

    span: Span  # from now until it comes
    text: str

    for_the_gm_alone = True
    secrecy = Secrecy.WORDS  # it may always be secret, since it changes no sheet
    is_play = False


@stored_request("remind_daily")
@frozen
class RemindDaily(Remind):
    """A reminder that comes back each day, at the hour at which it first comes."""


@stored_request("remind_again_and_again", version=2)
@frozen
class RemindAgainAndAgain(Remind):
    """A reminder with any other recurrence.

    Its span is the wait until its first time. That is not used if the calendar decides its days.
    """

    recurs: Recurrence


@stored_request("stop_reminder")
@frozen
class StopReminder(Request):
    reminder: EntryId

    secrecy = Secrecy.WORDS
    is_play = False


class AgainstReminders(Code):
    NO_REMINDER = "no_reminder"
    NO_SUCH_DAY = "no_such_day"


@decides
def set_reminder(state: State, request: Remind | RemindDaily, dice: Dice) -> Outcomes:
    at = state.clock + request.span.length(state)
    if isinstance(request, RemindDaily):
        yield DailyReminderSet(request.entry, request.text, at, secret=True)
    else:
        yield ReminderSet(request.entry, request.text, at, secret=True)


@decides
def set_recurring_reminder(state: State, request: RemindAgainAndAgain, dice: Dice) -> Outcomes:
    """Set a reminder that comes back, working out when it first comes."""
    recurs = request.recurs
    after = state.clock
    if state.calendar and recurs.is_monthly and not recurs.day:
        today = state.clock // DAY + 1
        recurs, after = _from_today(state.calendar, recurs, today)
    if recurs.every:  # it has a fixed period, such as `every 90m`
        at: int | None = state.clock + request.span.length(state)
    else:  # the calendar decides its days, as for `every Friday`
        at = next(by_the_calendar(state.calendar, recurs, after), None)
    if at is None:
        raise Impossible(AgainstReminders.NO_SUCH_DAY())
    yield RecurringReminderSet(request.entry, request.text, at, recurs, secret=True)


def _from_today(calendar: Calendar, recurs: Recurrence, today: int) -> tuple[Recurrence, int]:
    """Complete `every 3 months`, which names no day, with today's day of the month.

    Return that recurrence, and the minute just before its first time, which is 3 months on.

    `stride` is the 3 of `every 3 months`.
    """
    date = date_of(calendar, today)
    number = day_number(calendar, date)  # a leap day may have a name in place of one
    recurs = attrs.evolve(recurs, day=number if isinstance(number, int) else date.day)
    each_month = by_the_calendar(calendar, recurs, after=today * DAY - 1)  # from tomorrow
    without_the_skipped = islice(each_month, recurs.stride - 1, None)
    first = next(without_the_skipped, None)
    if first is None:
        raise Impossible(AgainstReminders.NO_SUCH_DAY())
    return recurs, first - 1


@decides
def stop_reminder(state: State, request: StopReminder, dice: Dice) -> Outcomes:
    for reminder in state.reminders:
        if reminder.id == request.reminder:
            yield ReminderStopped(reminder.id, reminder.text, secret=True)
            return
    yield AgainstReminders.NO_REMINDER(entry=request.reminder)


@falls_due
def reminders_due(state: State, end: int) -> Iterator[Event]:
    """Yield each time that a reminder comes, as the clock goes from now to the minute `end`."""
    for reminder in state.reminders:
        for at in times_of(state, reminder):
            if at > end:
                break
            yield ReminderDue(reminder.id, reminder.text, at, secret=True)


@ends_a_journey
def next_deadline(state: State) -> int | None:
    """Return the minute at which a reminder next stops a journey. A daily one never does."""
    next_times = []
    for reminder in state.reminders:
        is_daily = reminder.daily or (reminder.recurs and reminder.recurs.every == DAY)
        if is_daily:
            continue
        at = next(times_of(state, reminder), None)
        if at is not None:
            next_times.append(at)
    return min(next_times, default=None)
