"""Folds for hit points, which these games call Vigueur. A track is one kind of them.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from events.vigueur import ImpactTaken, MaximumChanged, VigueurRegained
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def level_changed(state: "State", event: ImpactTaken | VigueurRegained) -> None:
    state.characters[event.who].numbers[event.track] = event.after


@folds
def maximum_changed(state: "State", event: MaximumChanged) -> None:
    numbers = state.characters[event.who].numbers
    numbers[event.track] = event.current
    numbers[f"{event.track}_max"] = event.after
