"""Time, gauges and supplies."""

from typing import Any

from attrs import frozen

from events.base import EVENTS, CharacterEvent, Event, stored


@frozen(slots=False)
class GaugeMoved(CharacterEvent):
    """A gauge went from one value to another, at a game minute. Subclasses say why."""

    gauge: str
    before: int
    after: int
    at: int


@stored("gauge_ticked")
@frozen(slots=False)
class GaugeTicked(GaugeMoved):
    pass


@stored("rested")
@frozen(slots=False)
class Rested(GaugeMoved):
    """Sleep or downtime restored it."""


@stored("morale_shifted")
@frozen(slots=False)
class MoraleShifted(GaugeMoved):
    pass


@stored("meal_taken")
@frozen(slots=False)
class MealTaken(GaugeMoved):
    """Food or drink."""

    supply: str | None  # None until that supply is stocked
    used: int
    left: int


@stored("meal_missed")
@frozen(slots=False)
class MealMissed(Event):
    supply: str
    needed: int
    left: int
    at: int


@stored("went_without")
@frozen(slots=False)
class WentWithout(Event):
    """On the road, a gauge went below 0 although the party had something to restore it."""

    gauge: str
    why: str  # no_meal, limit, few_meals or shares
    at: int


@stored("night_began")
@frozen(slots=False)
class NightBegan(Event):
    at: int


@frozen(slots=False)
class Timers:
    """Minutes that a character has run up towards the next tick, or the next point of rest."""

    who: int
    hunger: int = 0
    thirst: int = 0
    fatigue: int = 0
    sleep: int = 0


@stored("time_passed")
@frozen(slots=False)
class TimePassed(Event):
    """Closes a passage of time. It holds the timers, so that replay needs no rule to find them."""

    how: str  # wait, sleep, travel or downtime
    start: int
    end: int
    timers: tuple[Timers, ...]
    sleepers: tuple[int, ...] = ()
    unfinished: int | None = None  # minutes of a journey left when supplies stopped it


@stored("stocked")
@frozen(slots=False)
class Stocked(Event):
    supply: str
    before: int | None
    after: int


@stored("routine_set", version=2)
@frozen(slots=False)
class RoutineSet(Event):
    activity: str  # eat, drink or sleep
    hours: tuple[int, ...]  # minutes of the day; for sleep, from and to
    limit: int | None = None  # the most points that a meal gives


@EVENTS.upcast("routine_set", 1)
def one_point_a_meal(payload: dict[str, Any]) -> dict[str, Any]:
    """A format-1 meal gave one point."""
    return payload | {"limit": 1 if payload["hours"] and payload["activity"] != "sleep" else None}


@stored("reminder_set")
@frozen(slots=False)
class ReminderSet(Event):
    reminder: int
    text: str
    at: int


@stored("reminder_due")
@frozen(slots=False)
class ReminderDue(Event):
    reminder: int
    text: str
    at: int
