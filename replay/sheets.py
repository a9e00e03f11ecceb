"""Folds for what the GM writes on a character's sheet: a gauge, a number or a trait.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A gauge is a value such as hunger.
"""

from typing import TYPE_CHECKING

from events.sheets import FieldSet, TraitSet
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def field_set(state: "State", event: FieldSet) -> None:
    character = state.characters[event.who]
    if event.field in character.gauges:
        character.gauges[event.field] = event.after
        character.gauges_since[event.field] = state.clock
    else:
        character.numbers[event.field] = event.after


@folds
def trait_set(state: "State", event: TraitSet) -> None:
    traits = state.characters[event.who].traits
    if event.after is None:
        del traits[event.trait]
    else:
        traits[event.trait] = event.after
