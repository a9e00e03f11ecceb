"""Connaissances: points by domain, under one cap."""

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
    amount: int

    is_play = False


@decides
def change_lore(state: State, request: ChangeLore, dice: Dice) -> Outcomes:
    """A gain stops at the cap, if the sheet has one. A domain can't give more than it holds."""
    character = state.characters[request.who]
    if not (domain := same(request.domain, character.lore)):
        yield from unless_a_slip(domain := request.domain, list(character.lore))
    before = character.lore.get(domain)
    held, gain = before or 0, request.amount
    if -gain > held:
        yield AgainstLore.NOT_ENOUGH(character.id, domain=domain, held=held)
    if gain > 0 and "lore" in character.numbers:
        gain = min(gain, max(0, character.numbers["lore"] - sum(character.lore.values())))
    yield LoreChanged(character.id, domain, request.amount, before, max(0, held + gain))
