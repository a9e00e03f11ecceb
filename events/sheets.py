"""Who is in the story, and what is written on their sheets."""

from attrs import Factory, frozen

from events.base import CharacterEvent, Event, stored


@stored("character_created")
@frozen
class CharacterCreated(CharacterEvent):
    name: str
    player: bool
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, impact, pool and the like
    gauges: dict[str, int] = Factory(dict)


@stored("appeared")
@frozen
class Appeared(CharacterEvent):
    """A public line has used a secret NPC, so the players learn its name."""

    name: str


@stored("renamed")
@frozen
class Renamed(CharacterEvent):
    before: str
    after: str


@stored("dismissed")
@frozen
class Dismissed(CharacterEvent):
    name: str


@stored("grouped")
@frozen
class Grouped(Event):
    name: str
    members: tuple[int, ...]
    numbered: int  # for a wave of NPCs, the last number given out; else 0


@stored("went_away")
@frozen
class WentAway(CharacterEvent):
    pass


@stored("came_back")
@frozen
class CameBack(CharacterEvent):
    pass


@stored("field_set")
@frozen
class FieldSet(CharacterEvent):
    """The GM wrote a gauge or one of the sheet's numbers."""

    field: str
    before: int | None
    after: int


@stored("trait_set")
@frozen
class TraitSet(CharacterEvent):
    trait: str
    before: int | None
    after: int | None


@stored("maximum_changed")
@frozen
class MaximumChanged(CharacterEvent):
    track: str  # vigueur or mental
    before: int | None
    after: int
    current: int


@stored("xp_gained")
@frozen
class XpGained(CharacterEvent):
    before: int
    after: int


@stored("trait_bought")
@frozen
class TraitBought(CharacterEvent):
    trait: str
    value: int
    paid: int
    xp_left: int
    mentor: bool


@stored("lore_changed")
@frozen
class LoreChanged(CharacterEvent):
    domain: str
    asked: int
    before: int | None
    after: int
