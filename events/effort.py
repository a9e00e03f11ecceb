"""The Effort, and the consequence that the GM then owes."""

from attrs import frozen

from events.base import CharacterEvent, stored
from events.ids import EntryId


@stored("effort_spent")
@frozen
class EffortSpent(CharacterEvent):
    entry: EntryId
    points_left: int | None  # None when it was the scene's Effort


@stored("consequence_told")
@frozen
class ConsequenceTold(CharacterEvent):
    text: str
