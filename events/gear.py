"""Events for things: what they are, and who carries them."""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId, Id, characters_among

WEIGHT_UNIT = 1_000  # weights are kept in thousandths


@stored("thing_named")
@frozen
class ThingNamed(Event):
    """A line has mentioned this thing for the first time."""

    thing: str


@stored("thing_described")
@frozen
class ThingDescribed(Event):
    """A thing's whole description, which replaces any earlier one."""

    thing: str
    restores: tuple[str, ...] = ()  # gauges whose meals may use it without being told to
    weight: int = 0
    impact: int | None = None  # the damage that it deals, if it is a weapon
    armour: int | None = None  # the damage that it absorbs


@stored("thing_passed")
@frozen
class ThingPassed(Event):
    """A thing changed hands, as a recap tells it. Separate events give each pack's new count."""

    thing: str
    count: int
    # Each of these is a character, or the party's stock.
    giver: Id | None  # None if it was found, made or bought
    taker: Id | None  # None if it was lost or used up

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return characters_among(self.giver, self.taker)


@stored("holding_changed")
@frozen
class HoldingChanged(CharacterEvent):
    """A character now has more or fewer of a thing."""

    thing: str
    before: int
    after: int = field(validator=ge(0))


@stored("load_changed")
@frozen
class LoadChanged(CharacterEvent):
    """The weight that a character carries has changed. It is only for one who has a capacity."""

    before: int
    after: int
    capacity: int


@stored("impact_absorbed")
@frozen
class ImpactAbsorbed(CharacterEvent):
    """Armour has taken that much off a blow."""

    amount: int
    thing: str  # empty for the armour on the sheet
