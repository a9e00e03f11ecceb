"""Changing one turn of a fight's order: moving it, taking it out, or having it played now.

These lines are about a turn, and not about those who play it. So none brings on a hidden NPC.

A `@decides` function turns a request (a typed line, once understood) into events.
"""

from attrs import frozen

from events.fight import FightOrdered
from replay.fight import Fight
from replay.state import State
from tracker.engine.outcome import Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored_request
from tracker.features.fight.rules import AgainstFight, begin_turn, reordered
from tracker.features.fight.turns import actors


@stored_request("move_turn")
@frozen
class MoveTurn(Request):
    turn: str  # its key
    after: str | None  # the key of the turn that it is to follow; None to come first


@stored_request("remove_turn")
@frozen
class RemoveTurn(Request):
    turn: str  # its key


@stored_request("give_turn")
@frozen
class GiveTurn(Request):
    turn: str  # its key


def _fight_with(state: State, *keys: str | None) -> Fight:
    """The fight under way. The line is refused unless it has a turn for each of those keys."""
    if not state.fight:
        raise Impossible(AgainstFight.NO_FIGHT())
    known = {turn.key for turn in state.fight.order}
    if any(key is not None and key not in known for key in keys):
        raise Impossible(AgainstFight.NO_SUCH_TURN())
    return state.fight


@decides
def move_turn(state: State, request: MoveTurn, dice: Dice) -> Outcomes:
    """Put a turn elsewhere in the order. Whose turn it is, and the round, stay as they are."""
    fight = _fight_with(state, request.turn, request.after)
    turns = {turn.key: turn for turn in fight.order}
    keys = [key for key in turns if key != request.turn]
    place = 0 if request.after is None else keys.index(request.after) + 1
    keys.insert(place, request.turn)

    order = tuple(turns[key] for key in keys)
    playing = fight.order[fight.place]
    yield FightOrdered(order, lineup=tuple(actors(state, turn) for turn in order))
    yield from begin_turn(state, fight.round, keys.index(playing.key), playing)


@decides
def remove_turn(state: State, request: RemoveTurn, dice: Dice) -> Outcomes:
    """Take a turn out of the order. If it is being played, the next one begins."""
    fight = _fight_with(state, request.turn)
    order = tuple(turn for turn in fight.order if turn.key != request.turn)
    if not order:
        raise Impossible(AgainstFight.NOBODY_STANDS())
    yield FightOrdered(order, lineup=tuple(actors(state, turn) for turn in order))
    yield from reordered(state, fight, order)


@decides
def give_turn(state: State, request: GiveTurn, dice: Dice) -> Outcomes:
    """Have that turn played now, in this round. The order goes on from there."""
    fight = _fight_with(state, request.turn)
    place = [turn.key for turn in fight.order].index(request.turn)
    yield from begin_turn(state, fight.round, place, fight.order[place])
