"""Who is in the story, and what is written on their sheets."""

from attrs import Factory, frozen

from events.base import CharacterEvent, Event, stored


@stored("character_created")
@frozen(slots=False)
class CharacterCreated(CharacterEvent):
    name: str
    player: bool
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, impact, pool and the like
    gauges: dict[str, int] = Factory(dict)


@stored("appeared")
@frozen(slots=False)
class Appeared(CharacterEvent):
    """A public line has used a secret NPC, so the players learn a name for it."""

    name: str


@stored("renamed")
@frozen(slots=False)
class Renamed(CharacterEvent):
    before: str
    after: str


@stored("dismissed")
@frozen(slots=False)
class Dismissed(CharacterEvent):
    name: str


@stored("grouped")
@frozen(slots=False)
class Grouped(Event):
    name: str
    members: tuple[int, ...]
    numbered: int  # for a wave of NPCs, the last number given out; else 0


@stored("went_away")
@frozen(slots=False)
class WentAway(CharacterEvent):
    pass


@stored("came_back")
@frozen(slots=False)
class CameBack(CharacterEvent):
    pass


@stored("field_set")
@frozen(slots=False)
class FieldSet(CharacterEvent):
    """The GM wrote a gauge or one of the sheet's numbers."""

    field: str
    before: int | None
    after: int


@stored("trait_set")
@frozen(slots=False)
class TraitSet(CharacterEvent):
    trait: str
    before: int | None
    after: int | None


@stored("maximum_changed")
@frozen(slots=False)
class MaximumChanged(CharacterEvent):
    track: str  # vigueur or mental
    before: int | None
    after: int
    current: int


@stored("xp_gained")
@frozen(slots=False)
class XpGained(CharacterEvent):
    before: int
    after: int


@stored("trait_bought")
@frozen(slots=False)
class TraitBought(CharacterEvent):
    trait: str
    value: int
    paid: int
    xp_left: int
    mentor: bool


@stored("lore_changed")
@frozen(slots=False)
class LoreChanged(CharacterEvent):
    domain: str
    asked: int
    before: int | None
    after: int
