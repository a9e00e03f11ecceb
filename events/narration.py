"""Midjatt's actions that are settled by their telling."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("narrated")
@frozen
class Narrated(CharacterEvent):
    success: bool
    text: str
