"""What the players see of sessions, scenes, settings and notes.

Each `sight` gives a subject and what is seen of it, for the manual, then a function. That gets an
event and the state that the players know, and returns their version of the event, or None.
"""

from events.frame import (
    BetweenSessions,
    CampaignStarted,
    Noted,
    PlayerNoted,
    RuleChanged,
    SceneStarted,
    SessionEnded,
    SessionStarted,
)
from tracker.engine.secrecy.sight import of_anyone_known, sight, whole

_SHARED = (
    CampaignStarted,
    RuleChanged,
    SessionStarted,
    SessionEnded,
    BetweenSessions,
    SceneStarted,
    Noted,
)
sight("Sessions, scenes, rules and notes", "All: the table shares them", whole, *_SHARED)
sight("A player's note", "All", of_anyone_known, PlayerNoted)
