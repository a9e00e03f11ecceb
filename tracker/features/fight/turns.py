"""Who plays a turn of a fight.

A turn is one character's (`turn.who`) or, if that is None, a whole group's (`turn.name`). Someone
who falls or is dismissed in secret still seems to play, since skipping their turn would tell the
players. `footing_seen` is what the players believe: that a character is out, dying or dead.
"""

from events.fight import Turn
from events.ids import CharacterId, characters_among
from replay.state import Character, State
from tracker.engine.secrecy.appearances import gone_unseen


def members(state: State, turn: Turn) -> list[Character]:
    """Those who have that turn, and have not fled or surrendered.

    A group's turn is also that of whoever has joined the group since.
    """
    group = state.groups.get(turn.name) if turn.who is None else None
    ids = group.members if group else characters_among(turn.who)
    withdrawn = state.fight.withdrawn if state.fight else ()
    return [
        state.characters[who] for who in ids if who in state.characters and who not in withdrawn
    ]


def name_of(state: State, turn: Turn) -> str:
    """A turn's plain name. A character's is as it is now, since they may have been renamed."""
    return state.characters[turn.who].name if turn.who in state.characters else turn.name


def keys_by_name(state: State) -> dict[str, str]:
    """The key of each turn in the order, by its plain name."""
    order = state.fight.order if state.fight else ()
    return {name_of(state, turn): turn.key for turn in order}


def acts(character: Character) -> bool:
    """Whether they are there and able to act."""
    return not (character.out or character.dead or character.away)


def actors(state: State, turn: Turn) -> tuple[CharacterId, ...]:
    """The ids of that turn's members, and of any who left in secret and still seem to be in it."""
    # Unlike `state.groups`, `state.group` also finds a group that has nobody left.
    group = state.group(turn.name) if turn.who is None else None
    gone = gone_unseen(state, group.left_unseen if group else characters_among(turn.who))
    ids = [character.id for character in members(state, turn)]
    return tuple(sorted((*ids, *gone)) if gone else ids)


def can_act(state: State, turn: Turn) -> bool:
    """Whether that turn is played: someone in it can act, or the players believe so."""
    present = members(state, turn)
    if any(acts(member) or _seems_to_act(member) for member in present):
        return True
    return len(actors(state, turn)) > len(present)  # someone has left it in secret


def _seems_to_act(character: Character) -> bool:
    """Whether the players see them there, and have not seen them fall."""
    if character.secret or character.away:
        return False
    return "out" not in character.footing_seen and "dead" not in character.footing_seen
