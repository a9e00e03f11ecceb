"""The names of places, topics and quests. What is known of them stays in the log."""

from typing import TYPE_CHECKING

from attrs import Factory, define

from events.ids import Id
from events.travel import TimePassed
from events.world import FactGiven, PlaceNamed, QuestMoved, QuestStatus, TopicRenamed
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


def topic_named(state: "State", subject: Id, name: str, secret: bool) -> Topic:
    topic = state.topics.setdefault(subject, Topic(name))
    _call(state, subject, name)
    topic.secret &= secret
    return topic


def _call(state: "State", subject: Id, name: str) -> None:
    state.topic_ids.pop(bare(state.topics[subject].name), None)
    state.topics[subject].name, state.topic_ids[bare(name)] = name, subject


@folds
def fact_given(state: "State", event: FactGiven) -> None:
    if not event.is_person:
        topic_named(state, event.subject, event.name, event.secret)


@folds
def place_named(state: "State", event: PlaceNamed) -> None:
    topic_named(state, event.subject, event.name, event.secret).is_place = True
    if not event.reached:
        return
    band = state.band
    has_moved = band.is_at != event.subject
    band.came_in_secret = event.secret and (has_moved or band.came_in_secret)
    band.place, band.has_travelled, band.moved_at, band.road = event.subject, False, 0, None
    if has_moved and band.way:
        band.way, band.is_sent, band.journey_left = [], False, 0


@folds
def place_left(state: "State", event: TimePassed) -> None:
    """On a route, a `Journeyed` comes next, and says where they now are."""
    if event.how == "travel":
        state.band.has_travelled, state.band.road, state.band.moved_at = True, None, event.end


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
