"""Keeping lines for later. They are always secret."""

from attrs import frozen

from events.prep import CueForgotten, LinePrepared
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.text import closest, same


class AgainstPrep(Code):
    CUE_IS_FULL = "cue_is_full"
    CLOSE_TO_A_CUE = "close_to_a_cue"


@stored_request("prepare")
@frozen
class Prepare(Request):
    cue: str
    line: str  # empty to forget the cue

    for_the_gm_alone = True
    secrecy = Secrecy.WORDS
    is_play = False


@decides
def prepare(state: State, request: Prepare, dice: Dice) -> Outcomes:
    cue = request.cue if request.cue in state.preps else same(request.cue, state.preps)
    yield Follows(secret=True)
    if not request.line:
        yield from [CueForgotten(cue)] if cue else ()
        return
    if not cue and (close := closest(request.cue, list(map(bare, state.preps)))):
        yield AgainstPrep.CLOSE_TO_A_CUE(text=request.cue, known=same(close, state.preps) or close)
    count = len(state.preps[cue]) + 1 if cue else 1
    if count > limits.CUE_LINES:
        raise Impossible(AgainstPrep.CUE_IS_FULL(n=limits.CUE_LINES))
    yield LinePrepared(cue or request.cue, request.line, count)
