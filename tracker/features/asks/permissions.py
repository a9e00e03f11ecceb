"""All that a player may do, each for their own character. The engine refuses the rest."""

import attrs

from events.ids import CharacterId
from replay.state import State
from tracker.engine.registry import permits
from tracker.features.asks.rules import roll_for
from tracker.features.effort.rules import Effort
from tracker.features.frame.rules import PlayerNote
from tracker.features.gear.rules import Give, GiveToTheirStock, Lose
from tracker.features.rolls.rules import Roll, owed_test
from tracker.features.survival.rules import Consume


@permits
def what_was_asked(state: State, request: Roll, player: CharacterId) -> bool:
    """Their own dice only: the tool throws an opponent's."""
    asked, debt = state.asks.get(player), owed_test(state, request)
    if not asked or (debt and debt.secret):
        return False
    others = (
        faces for who, faces in zip(request.about, request.dice, strict=True) if who != player
    )
    wanted = roll_for(asked.terms, request.dilemme is not None, asked.forced)
    return attrs.evolve(request, dice=()) == wanted and not any(others)


@permits
def on_a_roll_that_they_saw(state: State, request: Effort, player: CharacterId) -> bool:
    latest = state.characters[player].latest
    is_open = latest is not None and not latest.rolled.secret
    return request.who == player and is_open and not (request.force or state.session.ended)


@permits
def their_own(state: State, request: Consume | Lose, player: CharacterId) -> bool:
    is_free = isinstance(request, Consume) and request.is_free
    return request.about == (player,) and not (request.force or is_free)


@permits
def within_the_party(state: State, request: Give | GiveToTheirStock, player: CharacterId) -> bool:
    return request.giver == player and all(map(state.is_ours, request.about)) and not request.force


@permits
def under_their_own_name(state: State, request: PlayerNote, player: CharacterId) -> bool:
    return request.who == player
