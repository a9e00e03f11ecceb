"""Folds for the roll that the GM has asked each player for, until it is made or the scene ends.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from events.asks import Asked, AskEnded
from events.cast import Dismissed, WentAway
from events.frame import SceneStarted, SessionEnded, SessionStarted
from events.wounds import Died
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def asked(state: "State", event: Asked) -> None:
    state.asks[event.who] = event


@folds
def ask_ended(state: "State", event: AskEnded) -> None:
    state.asks.pop(event.who, None)


@folds
def all_ended(state: "State", event: SceneStarted | SessionStarted | SessionEnded) -> None:
    state.asks.clear()


@folds
def a_side_is_gone(state: "State", event: Died | Dismissed | WentAway) -> None:
    """Withdraw each ask that the character was part of, as the roller or as the opponent."""
    state.asks = {who: ask for who, ask in state.asks.items() if event.who not in ask.about}
