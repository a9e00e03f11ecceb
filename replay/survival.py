"""Folds for gauges, which run low as hunger does, and for the stock of supplies.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. `hold` sets a thing's count in a pack. `state.band` is the party or, if that has
split, the part of it that is being played.
"""

from typing import TYPE_CHECKING

from events import survival
from events.routes import Refilled
from events.supplies import MealGiven
from replay.gear import hold
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


AnyMove = survival.GaugeTicked | survival.Rested | survival.GaugeShifted | survival.MealTaken


@folds
def gauge_moved(state: "State", event: AnyMove | MealGiven) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge] = event.after
    character.gauges_since[event.gauge] = event.at


@folds
def meal_taken(state: "State", event: survival.MealTaken) -> None:
    """Set what is left of the meal's supply, in the eater's own pack or in the stock."""
    if event.supply and event.own:
        hold(state.pack(event.who), event.supply, event.left)
    elif event.supply:
        state.band.stock[event.supply] = event.left


@folds
def stocked(state: "State", event: survival.Stocked | Refilled) -> None:
    state.band.stock[event.supply] = event.after
    state.band.most[event.supply] = max(event.after, state.band.most.get(event.supply, 0))
