"""The fold for flags. An entry is flagged if, after a correction, it would go otherwise."""

from typing import TYPE_CHECKING

from events.entry import Doubted
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def doubted(state: "State", event: Doubted) -> None:
    if not event.kept:
        state.flagged[event.entry] = event.reasons
