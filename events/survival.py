"""Events for gauges, which run low as hunger does, and for the supplies that restore them."""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, Event, stored


@frozen(weakref_slot=False)
class GaugeMoved(CharacterEvent):
    """A gauge went from one value to another, at a game minute. Subclasses say why."""

    gauge: str
    before: int
    after: int
    at: int


@stored("gauge_ticked")
@frozen(weakref_slot=False)
class GaugeTicked(GaugeMoved):
    """Time has worn it down."""


@stored("rested")
@frozen(weakref_slot=False)
class Rested(GaugeMoved):
    """Sleep or downtime restored it."""


@stored("morale_shifted")
@frozen
class GaugeShifted(GaugeMoved):
    """The GM moved it."""


@stored("meal_taken", version=2)
@frozen(weakref_slot=False)
class MealTaken(GaugeMoved):
    """Food or drink restored it. `used` and `left` are counts of the supply."""

    supply: str | None  # None until that supply is stocked
    used: int
    left: int
    own: bool = False  # from their own pack, and not the party's


@stored("stocked")
@frozen
class Stocked(Event):
    """The band's stock of a supply has changed. `before` is None if it was never stocked."""

    supply: str
    before: int | None
    after: int = field(validator=ge(0))
