"""Keeping lines for later. They are always secret. A cue is the lines that share one name.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it.

`is_play = False` marks a line that only sets things up, and so opens no session. `secrecy` says
when a kind of line may be kept from the players (`WORDS`: always, as it changes no sheet).
`Follows` sets whether the events after it are secret. `bare` drops case and accents, `same` finds
the name that differs only by case or accents, and `closest` finds one that is a typo away.
"""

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
    """Add a line to a cue, which may be new, or forget the cue.

    A new name that seems a slip for a known one is objected to.
    """
    # The name of the existing cue that the line means, or None if the cue is new.
    cue = request.cue if request.cue in state.preps else same(request.cue, state.preps)
    yield Follows(secret=True)
    if not request.line:
        if cue:
            yield CueForgotten(cue)
        return
    if cue:
        count = len(state.preps[cue]) + 1
    else:
        count = 1
        if close := closest(request.cue, [bare(name) for name in state.preps]):
            known = same(close, state.preps) or close  # with its own capitals and accents
            yield AgainstPrep.CLOSE_TO_A_CUE(text=request.cue, known=known)
    if count > limits.CUE_LINES:
        raise Impossible(AgainstPrep.CUE_IS_FULL(n=limits.CUE_LINES))
    yield LinePrepared(cue or request.cue, request.line, count)
