"""What the players see of wounds, conditions and falls.

Each call to `sight` gives two texts for the manual (a subject, and what is seen of it), then a
function, then any events that it is for. The function gets an event and the state that the players
know, and returns their version of the event, or None if they see nothing.
"""

import attrs

from events.base import Event
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    ConditionHandedOn,
    ConditionShifted,
    CourseSet,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.footing import FootingChange, is_news
from replay.state import State
from tracker.engine.secrecy.sight import never, of_anyone_known, of_player_characters, sight


def an_npcs_has_no_figures(event: ConditionBegan, known: State) -> Event | None:
    """Of an NPC's condition they see only the name.

    Of a player character's they see all but the turn on which it ends, which may be a hidden NPC's.
    """
    if known.is_player(event.who):
        return attrs.evolve(event, turn="")
    if event.who not in known.characters:
        return None
    return ConditionBegan(event.who, event.condition, event.name, modifier=0, ends_at=None)


def if_it_is_news(event: FootingChange, known: State) -> Event | None:
    """Someone falls, dies or gets up: they see it only if it changes what they believed."""
    return event if event.who in known.characters and is_news(event, known) else None


_WOUNDS_AND_ENDS = (Wounded, WoundTreated, WoundHealed, ConditionEnded)
sight(
    "Wounds, and the end of a condition",
    "Those of anyone they have met",
    of_anyone_known,
    *_WOUNDS_AND_ENDS,
)
sight("A condition", "Of an NPC, only its name", an_npcs_has_no_figures)
sight("Worsening and easing", "Only their own", of_player_characters, CourseSet, ConditionShifted)
sight("Falling and getting up", "No recovery from an unseen fall", if_it_is_news)
sight(
    "Who is still dying, and when a condition will end",
    "Nothing: a secret may be the reason",
    never,
    StillDying,
    ConditionHandedOn,
)
