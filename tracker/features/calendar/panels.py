"""Showing today's date and the phases of the moons.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen. An item's `text` is what a correction compares, and `brief` is its
short form. An `Act` is a button, which holds a command with some fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from events.calendar import Calendar
from replay.calendar import date_of, day_number, phase_of, season_of, weekday_of
from tracker import words
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.lines import QUIET
from tracker.views.panels import Item, panel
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


@panel(json="keys", place="row", tone=QUIET, joined_by=" · ", on_screen="road")
def sky(voice: Voice) -> Iterator[Item]:
    """Today's date, and the phase of each moon. With no calendar, both are empty."""
    calendar = voice.state.calendar
    if not calendar:
        yield Item("date")
        yield Item("moons", value={})
        return
    day = words.day(voice.state.clock)
    yield _date_item(calendar, day)
    phases = {moon.name: _PHASES[phase_of(calendar, moon, day)] for moon in calendar.moons}
    told = " · ".join(words.labelled(name, _(phase)) for name, phase in phases.items())
    yield Item("moons", value=phases, brief=told)


def _date_item(calendar: Calendar, day: int) -> Item:
    """The item for that day of the campaign.

    Its `text` is the date of the campaign's first day, and not of today. A correction reports any
    `text` that changed, and this one changes only if the calendar does, not as time passes.
    """
    today = date_of(calendar, day)
    number = day_number(calendar, today)  # or a name, for a day that has no number
    weekday = weekday_of(calendar, today)
    season = season_of(calendar, today)
    with words.dated_by(calendar):
        first_day = words.date(0)  # the date at minute 0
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
