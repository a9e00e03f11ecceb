"""What the players see of hit points being lost (an Impact) and regained.

Each `sight` gives a name and a description for the manual, and a function. That gets an event and
the state as the players know it, and returns their version of the event, or None to hide it.
"""

from events.base import Event
from events.vigueur import ImpactTaken, MaximumChanged, VigueurRegained
from replay.state import State
from tracker.engine.secrecy.sight import of_player_characters, sight


def an_npc_is_only_seen_to_be_hit(event: ImpactTaken, known: State) -> Event | None:
    """A player's Impact whole, a known NPC's with no numbers, and a hidden NPC's not at all."""
    if known.is_player(event.who):
        return event
    if event.who not in known.characters:
        return None
    return ImpactTaken(
        event.who, event.track, impact=0, before=0, after=0, cause=event.cause, roll=event.roll
    )


sight("An Impact", "Of an NPC, only that it is hit", an_npc_is_only_seen_to_be_hit)
sight(
    "Healing",
    "Only their own: an NPC's numbers are yours",
    of_player_characters,
    VigueurRegained,
    MaximumChanged,
)
