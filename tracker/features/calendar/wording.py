"""The date, in words."""

from collections.abc import Iterator

import attrs

from events.calendar import CalendarSet, Redated
from replay.calendar import date_of, day_number, phase_of, season_of, weekday_of
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.calendar.grammar import ShowDate
from tracker.features.calendar.rules import Against
from tracker.i18n import N_, _
from tracker.views.facts import told_with_others
from tracker.views.listing import Listing
from tracker.views.screen import ALERT, QUIET, Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answers,
    in_status,
    looks,
    story_json,
    story_values,
)
from tracker.voice import Voice

_PHASES = (
    N_("new"), N_("waxing crescent"), N_("first quarter"), N_("waxing gibbous"),
    N_("full"), N_("waning gibbous"), N_("last quarter"), N_("waning crescent"),
)  # fmt: skip

told_with_others(CalendarSet, Redated)
objections(
    {Against.NO_CALENDAR: (N_("This campaign has no calendar."), N_("`import` brings one."))}
)


def sky(state: State) -> list[str]:
    """The weekday, the season and each moon."""
    if not (calendar := state.calendar):
        return []
    today = date_of(calendar, day := words.day(state.clock))
    moons = (words.labelled(m.name, _(_PHASES[phase_of(calendar, m, day)])) for m in calendar.moons)
    return [*filter(None, (weekday_of(calendar, today), season_of(calendar, today))), *moons]


def _today(state: State) -> str:
    with words.dated_by(state.calendar):
        return " · ".join([words.capital(words.date(state.clock)), *sky(state)])


@answers(CalendarSet)
def calendar_set(voice: Voice, event: CalendarSet) -> Line:
    then = attrs.evolve(voice.state, calendar=event.calendar, clock=voice.clock)
    return Line(words.labelled(_("Today"), _today(then)))


@answers(Redated)
def redated(voice: Voice, event: Redated) -> Iterator[Line]:
    def both(clock: int) -> dict[str, str]:
        with words.dated_by(event.before):
            was = words.date(clock)
        with words.dated_by(event.after):
            return {"was": was, "now": words.date(clock)}

    if len(set((today := both(voice.clock)).values())) > 1:
        yield Line(_("Today was {was}. Every past date moves with it.", **today), ALERT)
    for reminder in event.reminders:
        message = N_("The reminder “{text}” keeps its wait, and so moves from {was} to {now}.")
        yield Line(words.marked(_(message, text=reminder.text, **both(reminder.at)), True), ALERT)


@looks(ShowDate)
def show_date(campaign: Campaign, action: ShowDate) -> list[str]:
    return [_today(campaign.state)]


@in_status(5)
def sky_in_status(voice: Voice) -> Iterator[Listing]:
    yield Listing("", sky(voice.state), QUIET, " · ".join)


@story_values(1)
def date_values(voice: Voice) -> Values:
    calendar = voice.state.calendar
    with words.dated_by(calendar):
        return {"date": Value(_("first day"), words.date(0), quiet=True)} if calendar else {}


@story_json(2)
def date_json(state: State) -> Json:
    if not (calendar := state.calendar):
        return {"date": None}
    today = date_of(calendar, words.day(state.clock))
    named = {"weekday": weekday_of(calendar, today), "season": season_of(calendar, today)}
    return {
        "date": {
            "year": today.year,
            "month": calendar.months[today.month].name,
            "day": day if isinstance(day := day_number(calendar, today), int) else None,
        }
        | named
    }
