"""Things: what they are, and who carries them."""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId, Id, characters_among

WEIGHT_UNIT = 1_000  # weights are kept in thousandths


@stored("thing_named")
@frozen
class ThingNamed(Event):
    """The first line to speak of it."""

    thing: str


@stored("thing_described")
@frozen
class ThingDescribed(Event):
    """All that it now is."""

    thing: str
    restores: tuple[str, ...] = ()  # the gauges whose meals take it by themselves
    weight: int = 0
    impact: int | None = None
    armour: int | None = None


@stored("thing_passed")
@frozen
class ThingPassed(Event):
    """What the story tells. Each pack's new count is an event of its own."""

    thing: str
    count: int
    giver: Id | None  # None if it was found, made or bought
    taker: Id | None  # None if it was lost or used up

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return characters_among(self.giver, self.taker)


@stored("holding_changed")
@frozen
class HoldingChanged(CharacterEvent):
    thing: str
    before: int
    after: int = field(validator=ge(0))


@stored("load_changed")
@frozen
class LoadChanged(CharacterEvent):
    """For someone who has a capacity."""

    before: int
    after: int
    capacity: int


@stored("impact_absorbed")
@frozen
class ImpactAbsorbed(CharacterEvent):
    amount: int
    thing: str  # empty for the armour on the sheet
