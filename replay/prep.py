"""Folds for lines that the GM writes ahead. They are kept under a name, the cue, to play later."""

from typing import TYPE_CHECKING

from events.prep import CueForgotten, LinePrepared
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def line_prepared(state: "State", event: LinePrepared) -> None:
    state.preps.setdefault(event.cue, []).append(event.line)


@folds
def cue_forgotten(state: "State", event: CueForgotten) -> None:
    del state.preps[event.cue]
