"""Events for what meals and the daily routine use up, from the stock or from a follower's pack.

The stock is the party's shared supplies, and a follower is an NPC who travels with the party. A
gauge is a value such as hunger.
"""

from attrs import field, frozen
from attrs.validators import ge

from events.base import Event, stored
from events.ids import Id
from events.survival import MealTaken


@stored("meal_given")
@frozen(weakref_slot=False)
class MealGiven(MealTaken):
    """A player character's meal that takes nothing itself: it is free, or a `SupplyUsed` pays."""

    is_free: bool = False


@stored("supply_used")
@frozen(weakref_slot=False)
class SupplyUsed(Event):
    """Some of a supply was used: for the meal that restores a gauge, or by the routine."""

    who: Id  # the stock, or a follower
    supply: str
    used: int
    left: int = field(validator=ge(0))
    at: int
    gauge: str  # empty if it was for no meal


@stored("use_set")
@frozen
class UseSet(Event):
    """The daily routine uses `count` of a supply at each of the `hours`, in minutes of the day.

    With no hours, it no longer uses any.
    """

    supply: str
    count: int
    hours: tuple[int, ...]
