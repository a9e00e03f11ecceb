"""Flags, and what else any entry can hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.entry import Captioned, Doubted, Forced, NothingChanged
from replay.projection import (
    folds,
    leaves_no_trace,
    never_shown,
    shown_whole,
)

if TYPE_CHECKING:
    from replay.state import State

leaves_no_trace(Captioned, NothingChanged, Forced)
shown_whole(Captioned)
never_shown(NothingChanged, Forced, Doubted)


@folds(Doubted)
def doubted(state: State, event: Doubted) -> None:
    if not event.kept:
        state.flagged[event.entry] = event.reasons
