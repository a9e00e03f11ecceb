"""Catchaluk's connaissances."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("lore_changed")
@frozen
class LoreChanged(CharacterEvent):
    domain: str
    asked: int
    before: int | None
    after: int
