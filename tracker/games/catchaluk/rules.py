"""Catchaluk's *connaissances* (lore): points of knowledge that are gained and spent by domain.

A sheet may have a cap, which is on the sum of all its domains.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session.

`same` finds a name whatever its case and accents.
"""

from attrs import frozen

from events.lore import LoreChanged
from replay.state import State
from tracker.engine.outcome import Code, Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, stored_request
from tracker.features.gear.packs import unless_a_slip
from tracker.text import same


class AgainstLore(Code):
    NOT_ENOUGH = "not_enough_lore"


@stored_request("change_lore", version=2)
@frozen
class ChangeLore(ForOne):
    domain: str
    amount: int  # below 0 to spend

    is_play = False


@decides
def change_lore(state: State, request: ChangeLore, dice: Dice) -> Outcomes:
    """Add points to a domain, or spend them.

    A gain stops at the cap, if the sheet has one. A domain can't give more than it holds.
    """
    character = state.characters[request.who]
    domain = same(request.domain, character.lore)
    if not domain:  # a new one, unless it looks like a misspelling of one that they have
        domain = request.domain
        yield from unless_a_slip(domain, list(character.lore))
    before = character.lore.get(domain)
    held = before or 0
    change = request.amount
    if held + change < 0:
        yield AgainstLore.NOT_ENOUGH(character.id, domain=domain, held=held)
    if change > 0 and "lore" in character.numbers:
        room = character.numbers["lore"] - sum(character.lore.values())
        change = min(change, max(0, room))
    yield LoreChanged(
        character.id, domain, asked=request.amount, before=before, after=max(0, held + change)
    )
