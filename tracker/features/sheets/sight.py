"""What the players see of what is written on a sheet.

Each `sight` gives a subject and what is seen of it, for the manual, then a function. That gets an
event and the state that the players know, and returns their version of the event, or None.
"""

from events.base import Event
from events.sheets import FieldSet, TraitSet
from replay.state import State
from tracker.engine.secrecy.sight import of_player_characters, sight


def if_theirs(event: FieldSet, known: State) -> Event | None:
    """They see a player character's numbers, and a follower's gauges and carrying capacity."""
    if not (character := known.characters.get(event.who)):
        return None
    is_shown = character.follower and (event.field == "capacity" or event.field in character.gauges)
    return event if character.player or is_shown else None


sight("A number on a sheet", "Their own; a follower's gauges and capacity", if_theirs)
sight("Traits", "Only their own: an NPC's numbers are yours", of_player_characters, TraitSet)
