"""Choosing, among the characters that a line names, those to whom a rule applies.

A `Who` holds their ids, and how they were called: by name, by a group, or as `all`.
`who.called.named` are those called by name, and `who.but` those after `except`. A gauge is a need
such as hunger. Raising `Impossible` refuses the line; a yielded objection can be overridden with
`force`.
"""

from collections.abc import Callable

from events.ids import CharacterId
from replay.state import Character, State
from tracker.engine.outcome import Code, Impossible, Outcomes
from tracker.engine.request import Who


class Unfit(Code):
    NPC = "npc"
    DEAD = "dead"


def those(state: State, who: Who) -> list[Character]:
    """The characters that a line is for, less any whom a correction has since taken away."""
    return [state.characters[id] for id in who.ids if id in state.characters]


def players_among(state: State, who: Who) -> list[Character]:
    """The player characters among them, for what only a player can do or earn."""
    return _only(state.is_player, state, who)


def fed_among(state: State, who: Who, gauge: str = "") -> list[Character]:
    """Those among them who eat and sleep with the party and, if a `gauge` is given, who have it.

    Here `all` also takes in the followers, who are NPCs that travel with the party.
    """

    def fits(id: CharacterId) -> bool:
        return state.is_fed(id) and (not gauge or gauge in state.characters[id].gauges)

    fed = _only(fits, state, who)
    if who.called.everyone:
        dealt_with = set(who.ids)
        if who.but:
            dealt_with.update(who.but.members(state))
        fed += [each for each in state.followers if each.id not in dealt_with and fits(each.id)]
    return fed


def _only(fits: Callable[[CharacterId], bool], state: State, who: Who) -> list[Character]:
    """Keep those who fit. The others of a group are passed over.

    The line is refused if one who was named does not fit, or if nobody does.
    """
    characters = those(state, who)
    fit = [character for character in characters if fits(character.id)]
    for character in characters:
        if not fits(character.id) and (character.id in who.called.named or not fit):
            raise Impossible(Unfit.NPC(character.id))
    return fit


def less_the_dead(who: Who, characters: list[Character]) -> list[Character]:
    """Leave out a group's dead. Those who are named stay, and all do if none is alive."""
    if all(character.dead for character in characters):
        return list(characters)
    return [each for each in characters if not each.dead or each.id in who.called.named]


def unless_dead(characters: list[Character]) -> Outcomes:
    """Object to each of them who is dead."""
    for character in characters:
        if character.dead:
            yield Unfit.DEAD(character.id)
