"""Events for the Effort: a character rolls again, and the GM then owes them a consequence."""

from attrs import frozen

from events.base import CharacterEvent, stored
from events.ids import EntryId


@stored("effort_spent")
@frozen
class EffortSpent(CharacterEvent):
    """The character has used this scene's Effort, or one of their points."""

    entry: EntryId
    points_left: int | None  # None when it was the scene's Effort


@stored("consequence_told")
@frozen
class ConsequenceTold(CharacterEvent):
    """The GM has said what the Effort cost."""

    text: str
