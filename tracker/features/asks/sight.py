"""What the players see of a request for a roll.

`sight` takes a name and a description for the manual, then a function that gives the players'
version of an event.
"""

import attrs

from events.asks import Asked, AskEnded
from events.base import Event
from events.rolls import Approach
from replay.state import State
from tracker.engine.secrecy.sight import (
    of_player_characters,
    sight,
)


def an_opponent_is_only_a_name(event: Asked, known: State) -> Event:
    """That request, less the opponent's traits and modifiers, and the damage of their attack."""
    terms = event.terms
    approaches = tuple(
        approach if approach.who == event.who else Approach(approach.who)
        for approach in terms.approaches
    )
    # The first side is the one that acts. If it is the opponent, the damage (Impact) is theirs.
    is_their_own_roll = approaches[0].who == event.who
    impact = terms.impact if is_their_own_roll else None
    return attrs.evolve(event, terms=attrs.evolve(terms, approaches=approaches, impact=impact))


sight("A request for a roll", "Their own side of it", an_opponent_is_only_a_name)
sight("A request's end", "Only their own", of_player_characters, AskEnded)
