"""The fold for flags. An entry is flagged if, after a correction, it would go otherwise.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. An entry is a numbered line of play, and the GM clears its flag with `keep`.
"""

from typing import TYPE_CHECKING

from events.entry import Doubted
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def doubted(state: "State", event: Doubted) -> None:
    if not event.kept:
        state.flagged[event.entry] = event.reasons
