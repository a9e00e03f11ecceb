"""Midjatt's `narrate`: an action told well succeeds, an impossible one fails, with no dice.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it.
"""

from attrs import frozen

from events.narration import Narrated
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, Secrecy, stored_request


@stored_request("narrate", version=2)
@frozen
class Narrate(ForOne):
    success: bool
    text: str

    secrecy = Secrecy.WORDS


@decides
def settle_by_telling(state: State, request: Narrate, dice: Dice) -> Outcomes:
    yield Narrated(request.who, request.success, request.text)
