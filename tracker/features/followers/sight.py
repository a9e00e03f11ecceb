"""What the players see of the events of followers.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.base import Event
from events.followers import FollowerLeft, FollowerSet, FollowersFared, StashChanged
from replay.state import State
from tracker.engine.secrecy.sight import never, sight, whole


def with_nothing_in_their_pack(event: FollowerLeft, known: State) -> Event:
    """Hide the follower's stash: the things that they held unknown to the players."""
    return FollowerLeft(event.who, event.items, stash={})


sight("A new follower", "Gauges, appetite, capacity and things", whole, FollowerSet)
sight("Followers' gauges", "All: they plan by them", whole, FollowersFared)
sight("A follower who leaves", "Not what else they held", with_nothing_in_their_pack)
sight("A follower's secret things", "Nothing", never, StashChanged)
