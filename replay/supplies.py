"""Folds for the supplies that meals and the daily routine use up.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. `hold` sets a thing's count in a pack. `state.band` is the party or, if that has
split, the part of it that is being played.
"""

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
