"""The roll that each player has been asked for, until it is made or the scene is over."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from events.asks import Asked, AskEnded
from events.base import CharacterEvent, Event
from events.cast import Dismissed, WentAway
from events.frame import SceneStarted, SessionEnded, SessionStarted
from events.rolls import Approach
from events.wounds import Died
from replay.projection import folds, shown_of_player_characters, shows

if TYPE_CHECKING:
    from replay.state import State

shown_of_player_characters(AskEnded)


@folds(Asked)
def asked(state: State, event: Asked) -> None:
    state.asks[event.who] = event


@folds(AskEnded)
def ask_ended(state: State, event: AskEnded) -> None:
    state.asks.pop(event.who, None)


@folds(SceneStarted, SessionStarted, SessionEnded)
def all_ended(state: State, event: Event) -> None:
    state.asks.clear()


@folds(Died, Dismissed, WentAway)
def a_side_is_gone(state: State, event: CharacterEvent) -> None:
    state.asks = {who: ask for who, ask in state.asks.items() if event.who not in ask.about}


@shows(Asked)
def an_opponent_is_only_a_name(event: Asked, known: State) -> Event:
    terms = event.terms
    ways = tuple(way if way.who == event.who else Approach(way.who) for way in terms.approaches)
    impact = terms.impact if ways[0].who == event.who else None
    return attrs.evolve(event, terms=attrs.evolve(terms, approaches=ways, impact=impact))
