"""The lines that each cue holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.prep import CueForgotten, LinePrepared
from replay.projection import folds, never_shown

if TYPE_CHECKING:
    from replay.state import State

never_shown(LinePrepared, CueForgotten)


@folds(LinePrepared)
def line_prepared(state: State, event: LinePrepared) -> None:
    state.preps.setdefault(event.cue, []).append(event.line)


@folds(CueForgotten)
def cue_forgotten(state: State, event: CueForgotten) -> None:
    del state.preps[event.cue]
