"""The date and the moons, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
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
