"""Events for time passing, and for the party's daily routine of meals and sleep on the road.

A gauge, such as hunger, ticks down once in each of its periods.

`eq=in_order` makes two dicts differ if their keys come in another order.
"""

from typing import Literal

from attrs import field, frozen

from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId
from events.ordered import in_order

Way = Literal["wait", "sleep", "travel", "camp", "downtime"]  # how time passes
BY_THE_ROUTINE = ("travel", "camp")  # the ways in which meals and sleep happen by themselves
# Why they went without: the routine has no such meal, they are on short rations, the meals are too
# far apart, or too little is left for everyone to have a share.
Want = Literal["no_meal", "limit", "few_meals", "shares"]


@stored("meal_missed")
@frozen
class MealMissed(Event):
    """The routine had a meal at that minute, and there was too little of its supply."""

    supply: str
    needed: int
    left: int
    at: int

    def stops_a_journey_at(self, minute: int) -> bool:
        return self.at == minute


@stored("went_without")
@frozen
class WentWithout(Event):
    """On the road, a gauge went below 0 although the party had something to restore it."""

    gauge: str
    why: Want
    at: int


@stored("night_began")
@frozen
class NightBegan(Event):
    at: int


@frozen
class Timers:
    """Minutes that a character has run up towards each next tick, or next point of rest."""

    who: CharacterId
    elapsed: dict[str, int] = field(eq=in_order)  # by the setting that gives the period


@stored("time_passed", version=2)
@frozen
class TimePassed(Event):
    """Closes a passage of time. It holds the timers, so that replay needs no rule to find them."""

    how: Way
    start: int
    end: int
    timers: tuple[Timers, ...]
    sleepers: tuple[CharacterId, ...] = ()
    unfinished: int | None = None  # minutes of a journey left when supplies stopped it


@stored("routine_set", version=2)
@frozen
class RoutineSet(Event):
    activity: str  # a gauge's meal, or sleep
    hours: tuple[int, ...]  # minutes of the day; for sleep, from and to
    limit: int | None = None  # the most points that a meal gives


@stored("pace_set")
@frozen
class PaceSet(CharacterEvent):
    """A character's gauge ticks at a pace of its own."""

    gauge: str
    period: int | str | None  # minutes; off; or None, for the party's
