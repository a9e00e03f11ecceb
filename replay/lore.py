"""The fold for lore: a character's points in each domain of knowledge, in the game Catchaluk.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from events.lore import LoreChanged
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State

Lore = dict[str, int]  # points, by domain


@folds
def lore_changed(state: "State", event: LoreChanged) -> None:
    state.characters[event.who].lore[event.domain] = event.after
