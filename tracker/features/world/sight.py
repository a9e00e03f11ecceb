"""What the players see of places, facts and quests.

Each `sight` gives a subject and what is seen of it, for the manual, then a function. That gets an
event and the state that the players know, and returns their version of the event, or None.
"""

import attrs

from events.base import Event
from events.world import FactGiven, PlaceNamed, QuestMoved, TopicRenamed, TopicTold
from replay.state import State
from tracker.engine.secrecy.sight import never, sight, whole


def from_where_they_left_it(event: QuestMoved, known: State) -> Event:
    """A quest moves from the status that the players believed it had.

    A line that gives no status keeps the one they know, even if the quest ended in secret.
    """
    quest = known.quests.get(event.subject)
    before = quest.status if quest else None
    after = (before or "open") if event.is_step else event.after
    return attrs.evolve(event, before=before, after=after)


def if_they_know_of_it(event: TopicRenamed, known: State) -> Event | None:
    return event if event.subject in known.topics or event.subject in known.quests else None


sight("Places and facts", "All, once you tell them", whole, FactGiven, PlaceNamed)
sight("A quest", "Its move from where they believed it was", from_where_they_left_it)
sight("A place or quest renamed", "If they know of it", if_they_know_of_it)
sight("That a secret name is now told", "Nothing: it is an alert for you", never, TopicTold)
