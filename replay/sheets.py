"""What the GM writes on a sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.sheets import FieldSet, TraitSet
from replay.projection import (
    folds,
    shown_of_player_characters,
)

if TYPE_CHECKING:
    from replay.state import State

shown_of_player_characters(FieldSet, TraitSet)


@folds(FieldSet)
def field_set(state: State, event: FieldSet) -> None:
    character = state.characters[event.who]
    if event.field in character.gauges:
        character.gauges[event.field] = event.after
        character.gauges_since[event.field] = state.clock
    else:
        character.numbers[event.field] = event.after


@folds(TraitSet)
def trait_set(state: State, event: TraitSet) -> None:
    traits = state.characters[event.who].traits
    if event.after is None:
        del traits[event.trait]
    else:
        traits[event.trait] = event.after
