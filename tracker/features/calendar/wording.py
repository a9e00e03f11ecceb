"""The date, in words.

An `@answers` function words an event for the GM, just after the line that caused it.
"""

from collections.abc import Iterator

import attrs

from events.calendar import CalendarSet, Redated
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.calendar.panels import sky
from tracker.features.calendar.rules import AgainstCalendar
from tracker.i18n import N_, _
from tracker.views.facts import told_with_others
from tracker.views.lines import ALERT, Line
from tracker.views.wording import answers
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(CalendarSet, Redated)
_NO_CALENDAR = N_("This campaign has no calendar."), N_("`import` brings one.")
# For each objection that a rule may make: its message, then a hint.
objections({AgainstCalendar.NO_CALENDAR: _NO_CALENDAR})


def _today(state: State) -> str:
    """Today's date, then its weekday, season and moons."""
    with words.dated_by(state.calendar):
        briefs = (item.brief for item in sky(Voice.of(state)) if item.brief)
        return " · ".join([words.capital(words.date(state.clock)), *briefs])


@answers
def calendar_set(voice: Voice, event: CalendarSet) -> Line:
    then = attrs.evolve(voice.state, calendar=event.calendar, clock=voice.clock)
    return Line(words.labelled(_("Today"), _today(then)))


@answers
def redated(voice: Voice, event: Redated) -> Iterator[Line]:
    """Alert the GM that today, or a reminder, has another date than before."""

    def old_and_new_date(minute: int) -> tuple[str, str]:
        with words.dated_by(event.before):
            was = words.date(minute)
        with words.dated_by(event.after):
            now = words.date(minute)
        return was, now

    was, now = old_and_new_date(voice.clock)
    if was != now:
        yield Line(_("Today was {was}. Every past date moves with it.", was=was), ALERT)
    for reminder in event.reminders:
        was, now = old_and_new_date(reminder.at)
        message = N_("The reminder “{text}” keeps its wait, and so moves from {was} to {now}.")
        yield Line(_(message, text=reminder.text, was=was, now=now), ALERT, secret=True)


def show_date(campaign: Campaign) -> list[str]:
    return [_today(campaign.state)]
