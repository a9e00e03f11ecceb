"""The names of places, topics and quests. What is known of them stays in the log."""

from typing import TYPE_CHECKING

from attrs import Factory, define

from events.ids import Id
from events.travel import TimePassed
from events.world import FactGiven, PlaceNamed, QuestMoved, QuestStatus, TopicRenamed, WorldEvent
from replay.bands import Pack
from replay.projection import folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class Topic:
    name: str
    is_place: bool = False
    secret: bool = True  # until a public line names it
    cache: Pack = Factory(dict)  # the things that are kept at a place
    sources: dict[str, bool] = Factory(dict)  # the supplies that it has, and whether that is secret


@define
class Quest:
    name: str
    status: QuestStatus
    secret: bool
    believed: QuestStatus | None  # the status as the players know it, once they know of the quest

    @property
    def is_unseen(self) -> bool:
        """The players don't know of it, or don't know where it now stands."""
        return self.secret or self.believed != self.status


def _topic(state: "State", event: WorldEvent) -> Topic:
    topic = state.topics.setdefault(event.subject, Topic(event.name))
    _call(state, event.subject, event.name)
    topic.secret &= event.secret
    return topic


def _call(state: "State", subject: Id, name: str) -> None:
    state.topic_ids.pop(bare(state.topics[subject].name), None)
    state.topics[subject].name, state.topic_ids[bare(name)] = name, subject


@folds
def fact_given(state: "State", event: FactGiven) -> None:
    if not event.is_person:
        _topic(state, event)


@folds
def place_named(state: "State", event: PlaceNamed) -> None:
    _topic(state, event).is_place = True
    if event.reached:
        is_news = (
            state.band.place != event.subject
            or state.band.has_travelled
            or state.band.came_in_secret
        )
        state.band.came_in_secret = event.secret and is_news
        state.band.place, state.band.has_travelled = event.subject, False


@folds
def place_left(state: "State", event: TimePassed) -> None:
    state.band.has_travelled |= event.how == "travel"


@folds
def quest_moved(state: "State", event: QuestMoved) -> None:
    earlier = state.quests.get(event.subject)
    secret = event.secret and (earlier is None or earlier.secret)
    believed = earlier.believed if earlier else None
    if not event.secret:
        believed = (believed or "open") if event.is_step else event.after
    state.quests[event.subject] = Quest(event.name, event.after, secret, believed)


@folds
def topic_renamed(state: "State", event: TopicRenamed) -> None:
    state.renamed[event.subject] = event.after
    if event.subject in state.quests:
        state.quests[event.subject].name = event.after
    else:
        _call(state, event.subject, event.after)
