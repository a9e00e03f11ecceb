"""Which of those whom a line reached a rule applies to."""

from replay.state import Character, State
from tracker.engine.outcome import Code, Impossible, Outcomes
from tracker.engine.request import Who


class Unfit(Code):
    NPC = "npc"
    DEAD = "dead"


def those(state: State, who: Who) -> list[Character]:
    """After a correction, a member of a group may no longer be there."""
    return [state.characters[id] for id in who.ids if id in state.characters]


def players_among(state: State, who: Who) -> list[Character]:
    """For what only player characters have. A group's NPCs are passed over."""
    characters = those(state, who)
    players = [character for character in characters if character.player]
    for character in characters:
        if not character.player and (character.id in who.called.named or not players):
            raise Impossible(Unfit.NPC(character.id))
    return players


def less_the_dead(who: Who, characters: list[Character]) -> list[Character]:
    """A group's dead are passed over. Those who are named stay, as does a group of only them."""
    any_alive = any(not character.dead for character in characters)
    return [c for c in characters if not (c.dead and any_alive) or c.id in who.called.named]


def unless_dead(characters: list[Character]) -> Outcomes:
    yield from (Unfit.DEAD(character.id) for character in characters if character.dead)
