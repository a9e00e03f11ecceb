"""Système 33's PE."""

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
    trait: str
    value: int
    paid: int
    xp_left: int
    mentor: bool
