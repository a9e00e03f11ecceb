"""Which of those whom a line reached a rule applies to."""

from collections.abc import Callable

from events.ids import CharacterId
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
    """For what only a player can do or earn."""
    return _only(state.is_player, state, who)


def fed_among(state: State, who: Who, gauge: str = "") -> list[Character]:
    """For meals, sleep and gauges: those who have that one. Here `all` takes in followers."""

    def fits(id: CharacterId) -> bool:
        return state.is_fed(id) and (not gauge or gauge in state.characters[id].gauges)

    left_out = {*who.ids, *(who.but.members(state) if who.but else ())}
    followers = state.followers if who.called.everyone else []
    return _only(fits, state, who) + [c for c in followers if c.id not in left_out and fits(c.id)]


def _only(fits: Callable[[CharacterId], bool], state: State, who: Who) -> list[Character]:
    """The others of a group are passed over. One who is named is refused, as is a group of none."""
    characters = those(state, who)
    fit = [character for character in characters if fits(character.id)]
    for character in characters:
        if not fits(character.id) and (character.id in who.called.named or not fit):
            raise Impossible(Unfit.NPC(character.id))
    return fit


def less_the_dead(who: Who, characters: list[Character]) -> list[Character]:
    """A group's dead are passed over. Those who are named stay, as does a group of only them."""
    any_alive = any(not character.dead for character in characters)
    return [c for c in characters if not (c.dead and any_alive) or c.id in who.called.named]


def unless_dead(characters: list[Character]) -> Outcomes:
    yield from (Unfit.DEAD(character.id) for character in characters if character.dead)
