"""Wounds, conditions, and the road from dying to dead."""

from typing import Literal

from attrs import frozen

from events.base import CharacterEvent, stored

Severity = Literal["light", "serious"]


@stored("wounded")
@frozen
class Wounded(CharacterEvent):
    wound: int
    severity: Severity
    text: str


@stored("wound_treated")
@frozen
class WoundTreated(CharacterEvent):
    wound: int
    text: str
    heals_at: int


@stored("wound_healed")
@frozen
class WoundHealed(CharacterEvent):
    wound: int
    severity: Severity
    text: str
    at: int


@stored("fell_dying")
@frozen
class FellDying(CharacterEvent):
    roll: int


@stored("stabilised")
@frozen
class Stabilised(CharacterEvent):
    pass


@stored("died")
@frozen
class Died(CharacterEvent):
    pass


@stored("condition_began")
@frozen
class ConditionBegan(CharacterEvent):
    condition: int
    name: str
    modifier: int
    ends_at: int | None


@stored("condition_ended")
@frozen
class ConditionEnded(CharacterEvent):
    condition: int
    name: str
    at: int
