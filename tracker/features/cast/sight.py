"""What the players see of characters who come, go or are renamed.

Each `sight` gives a subject and what is seen of it, for the manual, then a function. That gets an
event and the state that the players know, and returns their version of the event, or None.
"""

import attrs

from events.base import Event
from events.cast import (
    Appeared,
    CameBack,
    CharacterCreated,
    Dismissed,
    Grouped,
    LeftOutOfGroup,
    Renamed,
    Returned,
    WentAway,
)
from events.wounds import ConditionBegan
from replay.state import State
from tracker.engine.secrecy.sight import (
    never,
    of_player_characters,
    sight,
)


def an_npc_is_only_a_name(event: CharacterCreated | Appeared, known: State) -> Event:
    """A new player character is seen whole. An NPC is seen with an empty sheet."""
    if isinstance(event, CharacterCreated) and event.player:
        return event
    return CharacterCreated(event.who, event.name, player=False)


def from_the_name_they_knew(event: Renamed, known: State) -> Event | None:
    """A renaming starts from the players' name for them, which may not be the GM's."""
    character = known.characters.get(event.who)
    return Renamed(event.who, character.name, event.after) if character else None


def with_no_name_to_keep(event: Dismissed, known: State) -> Event | None:
    """A dismissal, less the name in the event, which may be a secret one."""
    return Dismissed(event.who, "") if event.who in known.characters else None


def as_they_knew_them(event: Returned, known: State) -> Event | None:
    """A return, less all that was secret, and less an NPC's figures.

    If the players believe that the character never left, they see nothing.
    """
    if event.who in known.characters:
        return None
    seen = attrs.evolve(
        event,
        name=event.known_as or event.name,
        groups=(),
        footing=event.footing_seen,
        wounds=tuple(wound for wound in event.wounds if not wound.secret),
        conditions=tuple(condition for condition in event.conditions if not condition.secret),
    )
    if event.player:
        return seen
    # Of an NPC's conditions, the players get only the names.
    conditions = tuple(
        ConditionBegan(each.who, each.condition, each.name, modifier=0, ends_at=None)
        for each in seen.conditions
    )
    return attrs.evolve(seen, traits={}, numbers={}, items={}, lore={}, conditions=conditions)


sight("A new NPC", "Only a name", an_npc_is_only_a_name)
sight("A new name", "A change from the name that they knew", from_the_name_they_knew)
sight("A dismissal", "That someone they know leaves", with_no_name_to_keep)
sight("A return", "The character, as they knew them", as_they_knew_them)
sight("A missing player", "All", of_player_characters, WentAway, CameBack)
sight("Groups", "Nothing: they may be of hidden NPCs", never, Grouped, LeftOutOfGroup)
