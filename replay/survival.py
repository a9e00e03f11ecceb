"""Gauges and supplies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events import survival
from replay.gear import hold
from replay.projection import (
    folds,
    shown_whole,
)

if TYPE_CHECKING:
    from replay.state import State

Supplies = dict[str, int]

_MOVES = (survival.GaugeTicked, survival.Rested, survival.GaugeShifted, survival.MealTaken)
shown_whole(*_MOVES, survival.Stocked)


@folds(*_MOVES)
def gauge_moved(state: State, event: survival.GaugeMoved) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge] = event.after
    character.gauges_since[event.gauge] = event.at


@folds(survival.MealTaken)
def meal_taken(state: State, event: survival.MealTaken) -> None:
    if event.supply and event.own:
        hold(state.characters[event.who], event.supply, event.left)
    elif event.supply:
        state.supplies[event.supply] = event.left


@folds(survival.Stocked)
def stocked(state: State, event: survival.Stocked) -> None:
    state.supplies[event.supply] = event.after
