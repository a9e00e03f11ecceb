"""Writing when a reminder comes, in the words that `when.py` reads.

It is how a stored reminder becomes a line again, for the GM to correct. In a `Recurrence`, a
`stride` of 2 means every other such day.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from events.base import DAY, HOUR
from events.reminders import LAST_DAY, Recurrence
from tracker import words
from tracker.features.reminders.rules import Remind, RemindAgainAndAgain, RemindDaily
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.kinds import written_name, written_span
from tracker.voice import Voice


def written_when(voice: Voice, request: Remind) -> str:
    """Write a request's time, such as `2h`, `daily at 06:00` or `each Friday in Frost at 08:00`."""
    span = request.span
    if isinstance(request, RemindDaily):
        return _daily(span.minutes)
    if not isinstance(request, RemindAgainAndAgain):
        return written_span(span, "at")
    recurs = request.recurs
    if not recurs.every:
        return f"{_days(voice, recurs)} {_at(recurs.hour)}"
    often = words.every(recurs.every)
    if recurs.every == DAY:  # `every day` would be a daily one, which may first come today
        often = _("every {days}", days=words.duration(DAY))
    return f"{often} {_at(span.minutes)}" if span.until else often


def usual_times(voice: Voice) -> list[str]:
    """List some times of each sort, to offer the GM. They also show how others are typed."""
    usual = [words.duration(minutes) for minutes in (HOUR, 4 * HOUR, DAY, 7 * DAY)]
    usual += [_at(22 * HOUR), _daily(6 * HOUR), words.every(3 * DAY)]
    if calendar := voice.state.calendar:
        examples = []
        if calendar.weekdays:
            examples.append(Recurrence(weekday=calendar.weekdays[0]))
        examples.append(Recurrence(is_monthly=True, day=1))
        examples += (Recurrence(moon=moon.name) for moon in calendar.moons)
        examples.append(Recurrence(month=calendar.months[0].name, day=1))
        usual += (_days(voice, recurs) for recurs in examples)
    return usual


def _at(minute: int) -> str:
    return f"{spelled('at')} {words.hour(minute)}"


def _daily(minute: int) -> str:
    return f"{words.every(DAY)} {_at(minute)}"


def _days(voice: Voice, recurs: Recurrence) -> str:
    """Write which of the calendar's days it comes on, such as `each Friday in Frost`."""
    if recurs.moon:
        days = _moons(voice, recurs)
    elif recurs.weekday and recurs.stride > 1:
        days = _("every {n} weeks on {weekday}", n=recurs.stride, weekday=recurs.weekday)
    elif recurs.weekday:
        days = _("each {weekday}", weekday=recurs.weekday)
    elif recurs.is_monthly:
        days = _months(recurs)
    else:
        return _("every year on {n} {month}", n=recurs.day, month=written_name(voice, recurs.month))
    if part := recurs.month or recurs.season:
        return _("{days} in {part}", days=days, part=part)
    return days


def _moons(voice: Voice, recurs: Recurrence) -> str:
    """Write `every full moon`, with the moon's name if the calendar has several."""
    if recurs.stride > 1 and recurs.is_full:
        phase = _("every {n} full moons", n=recurs.stride)
    elif recurs.stride > 1:
        phase = _("every {n} new moons", n=recurs.stride)
    else:
        phase = _("every full moon") if recurs.is_full else _("every new moon")
    calendar = voice.state.calendar
    if calendar and len(calendar.moons) > 1:
        return f"{phase} {written_name(voice, recurs.moon)}"
    return phase


def _months(recurs: Recurrence) -> str:
    """Write `every month`, or `every 3 months on day 15`."""
    months = _("every {n} months", n=recurs.stride) if recurs.stride > 1 else _("every month")
    if recurs.day == LAST_DAY:
        return _("{months} on the last day", months=months)
    if recurs.day:
        return _("{months} on day {n}", months=months, n=recurs.day)
    return months
