"""What the players see of the events of sources and caches.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.base import Event
from events.depots import Cached, FilledWithNoSource, MeasureSet, SourceFound, SourceSet
from events.noticing import SourceShowed
from replay.state import State
from tracker.engine.secrecy.sight import never, sight, whole


def if_they_know_the_place(event: SourceSet | SourceFound, known: State) -> Event | None:
    return event if event.subject in known.topics else None


sight("A source", "All; a secret one, once reached", if_they_know_the_place)
sight("Caches, and how much they fill up to", "All", whole, Cached, MeasureSet)
sight(
    "That a source is missing, or shows",
    "Nothing: it is an alert for you",
    never,
    FilledWithNoSource,
    SourceShowed,
)
