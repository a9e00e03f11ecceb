"""Folds for the supplies that meals and the daily routine use up."""

from typing import TYPE_CHECKING

from events.supplies import SupplyUsed, UseSet
from replay.bands import Use
from replay.gear import hold
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def supply_used(state: "State", event: SupplyUsed) -> None:
    """Set what is left. The stock still lists a supply at 0, and a follower's pack does not."""
    if state.is_stock(event.who):
        state.pack(event.who)[event.supply] = event.left
    else:
        hold(state.pack(event.who), event.supply, event.left)


@folds
def use_set(state: "State", event: UseSet) -> None:
    if event.hours:
        state.band.uses[event.supply] = Use(event.count, event.hours)
    else:
        state.band.uses.pop(event.supply, None)
