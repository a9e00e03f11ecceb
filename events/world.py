"""Events for places, topics and quests. Each of those has an id, from the entry that made it."""

from typing import Literal

from attrs import frozen

from events.base import Event, stored
from events.ids import Id

QuestStatus = Literal["open", "done", "failed"]


@frozen
class WorldEvent(Event):
    """Something that the GM said of a place, a topic, a person or a quest: its `subject`."""

    subject: Id
    name: str  # at that time, and as the players have it
    text: str


@stored("fact_given")
@frozen
class FactGiven(WorldEvent):
    is_person: bool  # its subject is a character, and not a topic
    is_first: bool  # it made the topic


@stored("place_named")
@frozen
class PlaceNamed(WorldEvent):
    reached: bool  # or else it is only prepared
    is_first: bool  # it made the place


@stored("quest_moved")
@frozen
class QuestMoved(WorldEvent):
    before: QuestStatus | None  # None for a new quest
    after: QuestStatus
    is_step: bool  # the line gave no status


@stored("topic_renamed")
@frozen
class TopicRenamed(Event):
    """A topic, a place or a quest has a new name."""

    subject: Id
    before: str
    after: str


@stored("topic_told")
@frozen
class TopicTold(Event):
    """A public line has named a secret place, topic or quest. It is an alert for the GM."""

    name: str
