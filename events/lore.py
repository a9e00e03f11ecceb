"""The event for lore (connaissances, in the game Catchaluk): points in a domain of knowledge."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("lore_changed")
@frozen
class LoreChanged(CharacterEvent):
    domain: str
    asked: int  # the number that the GM typed
    before: int | None  # None for a domain that is new to the character
    after: int
