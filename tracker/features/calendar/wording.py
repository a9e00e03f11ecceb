"""The date, in words.

An `@answers` function words an event for the GM, just after the line that caused it. A `@panel`
describes a part of the state, for `status`, the screens and the JSON.
"""

from collections.abc import Iterator

import attrs

from events.calendar import Calendar, CalendarSet, Redated
from replay.calendar import date_of, day_number, phase_of, season_of, weekday_of
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.calendar.rules import AgainstCalendar
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.facts import told_with_others
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.panels import Item, panel
from tracker.views.wording import answers
from tracker.voice import Voice

_PHASES = (
    N_("new"),
    N_("waxing crescent"),
    N_("first quarter"),
    N_("waxing gibbous"),
    N_("full"),
    N_("waning gibbous"),
    N_("last quarter"),
    N_("waning crescent"),
)

told_with_others(CalendarSet, Redated)
_NO_CALENDAR = N_("This campaign has no calendar."), N_("`import` brings one.")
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


@panel("keys", "row", tone=QUIET, joined_by=" · ", on_screen="road")
def sky(voice: Voice) -> Iterator[Item]:
    """Today's date, and the phase of each moon. With no calendar, both are empty."""
    calendar = voice.state.calendar
    if not calendar:
        yield Item("date")
        yield Item("moons", {})
        return
    day = words.day(voice.state.clock)
    yield _date_item(calendar, day)
    phases = {moon.name: _PHASES[phase_of(calendar, moon, day)] for moon in calendar.moons}
    told = " · ".join(words.labelled(name, _(phase)) for name, phase in phases.items())
    yield Item("moons", phases, brief=told)


def _date_item(calendar: Calendar, day: int) -> Item:
    """That day's date.

    Its `text`, which a correction compares before and after, is the date of the campaign's first
    day, since time passing does not move that.
    """
    today = date_of(calendar, day)
    number = day_number(calendar, today)  # or a name, for a day that has no number
    weekday = weekday_of(calendar, today)
    season = season_of(calendar, today)
    with words.dated_by(calendar):
        first_day = words.date(0)
    return Item(
        key="date",
        value={
            "year": today.year,
            "month": calendar.months[today.month].name,
            "day": number if isinstance(number, int) else None,
            "weekday": weekday,
            "season": season,
        },
        label=_("first day"),
        text=first_day,
        brief=" · ".join(name for name in (weekday, season) if name),
        acts=(Act(Draft("date")),),
    )
