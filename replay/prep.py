"""Folds for lines that the GM writes ahead. They are kept under a name, the cue, to play later.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A step is one of a cue's lines, counted from 1.
"""

from typing import TYPE_CHECKING

from events.prep import CueForgotten, CueRenamed, LinePrepared, StepMoved, StepRemoved, StepReplaced
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def line_prepared(state: "State", event: LinePrepared) -> None:
    state.preps.setdefault(event.cue, []).append(event.line)


@folds
def cue_forgotten(state: "State", event: CueForgotten) -> None:
    del state.preps[event.cue]


@folds
def step_replaced(state: "State", event: StepReplaced) -> None:
    state.preps[event.cue][event.step - 1] = event.line


@folds
def step_moved(state: "State", event: StepMoved) -> None:
    lines = state.preps[event.cue]
    lines.insert(event.to - 1, lines.pop(event.step - 1))


@folds
def step_removed(state: "State", event: StepRemoved) -> None:
    del state.preps[event.cue][event.step - 1]


@folds
def cue_renamed(state: "State", event: CueRenamed) -> None:
    """The cue goes to the end of the list, as a new one would."""
    state.preps[event.name] = state.preps.pop(event.cue)
