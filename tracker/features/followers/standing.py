"""What stands of a line that made followers, when it is replayed after a correction.

Several NPCs made by one line are a wave, and are numbered: Porter 1, Porter 2. A wave of followers
keeps its numbers, as any other does.
"""

from collections.abc import Sequence

from events.base import Event
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import stands
from tracker.features.cast.standing import wave_stands
from tracker.features.followers.rules import CreateFollower, as_followers


@stands
def followers_stand(state: State, request: CreateFollower, played: Sequence[Event]) -> Outcomes:
    return as_followers(state, request, wave_stands(state, request.as_npcs, played))
