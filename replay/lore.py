"""Catchaluk's connaissances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.lore import LoreChanged
from replay.projection import (
    folds,
    shown_of_player_characters,
)

if TYPE_CHECKING:
    from replay.state import State

Lore = dict[str, int]  # points, by domain

shown_of_player_characters(LoreChanged)


@folds(LoreChanged)
def lore_changed(state: State, event: LoreChanged) -> None:
    state.characters[event.who].lore[event.domain] = event.after
