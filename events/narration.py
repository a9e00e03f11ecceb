"""The event for an action that is settled by its telling, with no dice, in the game Midjatt'."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("narrated")
@frozen
class Narrated(CharacterEvent):
    success: bool
    text: str
