"""Events for experience points (PE, in the game Système 33), and for spending them."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("xp_gained")
@frozen
class XpGained(CharacterEvent):
    before: int
    after: int


@stored("trait_bought")
@frozen
class TraitBought(CharacterEvent):
    """A trait was raised to `value`, for `paid` points."""

    trait: str
    value: int
    paid: int
    xp_left: int
    mentor: bool  # it was learnt with a mentor
