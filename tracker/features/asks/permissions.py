"""All that a player may do from their phone, each for their own character.

A function marked `@permits` says whether `player` may make a request of the kind that it takes. The
engine refuses every other kind. `force`, which overrides a rule, is the GM's alone.
"""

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
    """Allow the very roll that was asked of the player, with faces for their own dice only.

    The tool throws a foe's dice. The roll is refused if it would settle a secret `debt`: a test
    that the character owes without the players knowing.
    """
    asked = state.asks.get(player)
    debt = owed_test(state, request)
    if not asked or (debt and debt.secret):
        return False
    takes_the_dilemme = request.dilemme is not None  # one more die, offered for a price
    wanted = roll_for(asked.terms, accepts=takes_the_dilemme, force=asked.forced)
    if attrs.evolve(request, dice=()) != wanted:
        return False
    faces_by_roller = zip(request.about, request.dice, strict=True)
    return not any(faces for who, faces in faces_by_roller if who != player)


@permits
def on_a_roll_that_they_saw(state: State, request: Effort, player: CharacterId) -> bool:
    """An Effort (a reroll) of their own latest roll, during a session, if that was not secret."""
    latest = state.characters[player].latest
    was_public = latest is not None and not latest.rolled.secret
    return request.who == player and was_public and not (request.force or state.session.ended)


@permits
def their_own(state: State, request: Consume | Lose, player: CharacterId) -> bool:
    """Eating, drinking or losing what they carry. A free meal is the GM's to give."""
    is_free = isinstance(request, Consume) and request.is_free
    return request.about == (player,) and not (request.force or is_free)


@permits
def within_the_party(state: State, request: Give | GiveToTheirStock, player: CharacterId) -> bool:
    """Giving their own things to another of the party, or to its common stock."""
    return request.giver == player and all(map(state.is_ours, request.about)) and not request.force


@permits
def under_their_own_name(state: State, request: PlayerNote, player: CharacterId) -> bool:
    """Writing a note that is signed by their own character."""
    return request.who == player
