"""Saying what today is. It passes no time."""

import attrs
from attrs import frozen

from events.base import DAY
from events.calendar import CalendarSet
from replay.calendar import Date, day_of
from replay.state import State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored


class Against(Code):
    NO_CALENDAR = "no_calendar"


@stored("set_date")
@frozen
class SetDate(Request):
    year: int
    month: int
    day: int

    is_play = False


@decides(SetDate)
def set_date(state: State, request: SetDate, dice: Dice) -> Outcomes:
    """The whole calendar slides, so each date keeps its weekday and its moons."""
    calendar = state.calendar
    if not calendar or request.month >= len(calendar.months):
        raise Impossible(Against.NO_CALENDAR())
    ahead = (
        day_of(calendar, Date(request.year, request.month, request.day)) - state.clock // DAY - 1
    )
    if ahead:
        yield CalendarSet(attrs.evolve(calendar, on_day=calendar.on_day - ahead))
