"""Changing a cue: the lines that the GM has prepared under one name, to be played later.

A step is one of a cue's lines, counted from 1.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `secrecy` says when a kind of line
may be kept from the players (`WORDS`: always, as it changes no sheet). `Follows` sets whether the
events after it are secret. `same` finds the name that differs only by case or accents.
"""

from attrs import frozen

from events.prep import CueForgotten, CueRenamed, StepMoved, StepRemoved, StepReplaced
from replay.state import State
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.text import same


class AgainstEditing(Code):
    NO_CUE = "no_cue"
    NO_STEP = "no_step"
    CUE_EXISTS = "cue_exists"


@frozen
class _EditCue(Request):
    cue: str

    for_the_gm_alone = True
    secrecy = Secrecy.WORDS
    is_play = False


@stored_request("replace_step")
@frozen
class ReplaceStep(_EditCue):
    step: int
    line: str


@stored_request("move_step")
@frozen
class MoveStep(_EditCue):
    step: int
    to: int


@stored_request("remove_step")
@frozen
class RemoveStep(_EditCue):
    step: int


@stored_request("rename_cue")
@frozen
class RenameCue(_EditCue):
    name: str


def _cue_with(state: State, name: str, *steps: int) -> str:
    """Return the cue's name as the state has it. Refuse one that lacks any of those steps."""
    cue = same(name, state.preps)
    if cue is None:
        raise Impossible(AgainstEditing.NO_CUE(text=name))
    for step in steps:
        if not 1 <= step <= len(state.preps[cue]):
            raise Impossible(AgainstEditing.NO_STEP(text=cue, n=step))
    return cue


@decides
def replace_step(state: State, request: ReplaceStep, dice: Dice) -> Outcomes:
    cue = _cue_with(state, request.cue, request.step)
    yield Follows(secret=True)
    if state.preps[cue][request.step - 1] != request.line:
        yield StepReplaced(cue, request.step, request.line)


@decides
def move_step(state: State, request: MoveStep, dice: Dice) -> Outcomes:
    cue = _cue_with(state, request.cue, request.step, request.to)
    yield Follows(secret=True)
    if request.step != request.to:
        yield StepMoved(cue, request.step, request.to)


@decides
def remove_step(state: State, request: RemoveStep, dice: Dice) -> Outcomes:
    """Take a step out of a cue. If it is the only one, the cue is forgotten."""
    cue = _cue_with(state, request.cue, request.step)
    yield Follows(secret=True)
    if len(state.preps[cue]) == 1:
        yield CueForgotten(cue)
    else:
        yield StepRemoved(cue, request.step)


@decides
def rename_cue(state: State, request: RenameCue, dice: Dice) -> Outcomes:
    cue = _cue_with(state, request.cue)
    namesake = same(request.name, state.preps)
    if namesake and namesake != cue:
        raise Impossible(AgainstEditing.CUE_EXISTS(text=namesake))
    yield Follows(secret=True)
    if request.name != cue:
        yield CueRenamed(cue, request.name)
