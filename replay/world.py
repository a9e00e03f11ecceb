"""Folds for the names of topics, places and quests. What is said of them stays in the log.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. An event's `subject` is the id of its topic or quest. `state.band` is the party
or, if that has split, the part of it that is being played. Its `way` is the places that it has yet
to reach.
"""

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
    """Anything that the GM has given a fact about. A place is a topic too."""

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
    """The topic with that id, made if need be, and given that name. Once public, it stays so."""
    topic = state.topics.setdefault(subject, Topic(name))
    _set_name(state, subject, name)
    if not secret:
        topic.secret = False
    return topic


def _set_name(state: "State", subject: Id, name: str) -> None:
    """Give a topic a name, and file it under that in place of its old one."""
    topic = state.topics[subject]
    state.topic_ids.pop(bare(topic.name), None)
    topic.name = name
    state.topic_ids[bare(name)] = subject


@folds
def fact_given(state: "State", event: FactGiven) -> None:
    if not event.is_person:
        topic_named(state, event.subject, event.name, event.secret)


@folds
def place_named(state: "State", event: PlaceNamed) -> None:
    """Note a place. If the band has reached it, put the band there."""
    topic_named(state, event.subject, event.name, event.secret).is_place = True
    if not event.reached:
        return
    band = state.band
    has_moved = band.is_at != event.subject
    # A secret line that names the place where the band openly is does not make its coming secret.
    band.came_in_secret = event.secret and (has_moved or band.came_in_secret)
    band.place = event.subject
    band.has_travelled = False
    band.moved_at = 0  # that time is kept only while the band is off the map
    band.road = None
    if has_moved:
        band.has_used_the_cache = False
    if has_moved and band.way:  # the GM has put it elsewhere, so its journey is over
        band.way = []
        band.is_sent = False  # it no longer moves on by itself as time passes
        band.journey_left = 0


@folds
def place_left(state: "State", event: TimePassed) -> None:
    """Travel takes a band off the map. On a route, a `Journeyed` then says where it is."""
    if event.how == "travel":
        band = state.band
        band.has_travelled = True
        band.road = None
        band.moved_at = event.end


@folds
def quest_moved(state: "State", event: QuestMoved) -> None:
    """Set a quest's status, and what the players believe of it."""
    earlier = state.quests.get(event.subject)
    secret = event.secret and (earlier is None or earlier.secret)
    believed = earlier.believed if earlier else None
    if not event.secret:
        # A step is a line about a quest that gives no status. It tells the players that the quest
        # exists, but not a status that was set in secret.
        believed = (believed or "open") if event.is_step else event.after
    state.quests[event.subject] = Quest(event.name, event.after, secret, believed)


@folds
def topic_renamed(state: "State", event: TopicRenamed) -> None:
    state.renamed[event.subject] = event.after
    if event.subject in state.quests:
        state.quests[event.subject].name = event.after
    else:
        _set_name(state, event.subject, event.after)
