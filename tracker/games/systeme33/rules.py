"""Système 33's experience points, called PE: what they buy, and at what price.

A trait is either one of the ruleset's *characteristics*, or a *Talent* (a skill).

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session.

`same` finds a name whatever its case and accents.
"""

from attrs import frozen

from events.advancement import TraitBought, XpGained
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, ForSeveral, Secrecy, stored_request
from tracker.features.crowd import players_among
from tracker.features.sheets.rules import AgainstSheets
from tracker.features.vigueur.rules import Tally
from tracker.games.systeme33.dice import half_rounded_up
from tracker.text import same

HIGHEST_CHARACTERISTIC = 4  # that PE can buy, and for only one characteristic
HIGHEST_TALENT_ALONE = 2  # with no mentor
TALENT_COST = 2  # to raise one by 1, with no mentor


class AgainstXp(Code):
    NOT_ENOUGH_XP = "not_enough_xp"
    ONE_AT_4 = "one_characteristic_at_4"
    NONE_AT_5 = "no_characteristic_at_5"
    NEEDS_MENTOR = "needs_mentor"


@stored_request("grant_xp", version=2)
@frozen
class GrantXp(ForSeveral):
    amount: int

    is_play = False


@stored_request("raise", version=2)
@frozen
class Raise(ForOne):
    trait: str
    mentor: int | None  # the price in PE that a mentor asks, if there is one

    is_play = False


@stored_request("buy_talent")
@frozen
class BuyTalent(ForOne):
    trait: str

    secrecy = Secrecy.OF_NPCS
    is_play = False


@decides
def grant_xp(state: State, request: GrantXp, dice: Dice) -> Outcomes:
    for character in players_among(state, request.who):
        before = character.numbers.get("xp", 0)
        if request.amount:
            yield XpGained(character.id, before, before + request.amount)


@decides
def raise_trait(state: State, request: Raise, dice: Dice) -> Outcomes:
    """Raise a trait by 1.

    A characteristic costs twice its new value. A Talent costs 2, or what its mentor asks.
    """
    character = state.characters[request.who]
    trait = same(request.trait, character.traits) or request.trait
    if trait not in character.traits:
        yield AgainstSheets.NO_SUCH_TRAIT(character.id, trait=trait)
    value = character.traits.get(trait, 0) + 1
    if trait in state.ruleset.traits:
        cost = 2 * value
        highest = max(character.traits.get(name, 0) for name in state.ruleset.traits)
        if value > HIGHEST_CHARACTERISTIC:
            yield AgainstXp.NONE_AT_5()
        elif value == HIGHEST_CHARACTERISTIC and highest >= HIGHEST_CHARACTERISTIC:
            yield AgainstXp.ONE_AT_4()
    else:
        cost = TALENT_COST if request.mentor is None else request.mentor
        if value > HIGHEST_TALENT_ALONE and request.mentor is None:
            yield AgainstXp.NEEDS_MENTOR()
    yield from _buy(state, character, trait, cost, mentor=request.mentor is not None)


@decides
def buy_talent(state: State, request: BuyTalent, dice: Dice) -> Outcomes:
    """Buy a new Talent. It costs half the number already owned, and at least 1."""
    character = state.characters[request.who]
    if known := same(request.trait, character.traits):
        yield AgainstSheets.ALREADY_KNOWN(character.id, trait=known)
        return
    talents = [trait for trait in character.traits if trait not in state.ruleset.traits]
    cost = max(1, half_rounded_up(len(talents)))
    yield from _buy(state, character, request.trait, cost, mentor=False)


def _buy(state: State, character: Character, trait: str, cost: int, mentor: bool) -> Outcomes:
    """Pay for one more point of a trait, and update the hit points that depend on it.

    If the GM forces a purchase that the character can't afford, it takes all their PE.
    """
    held = character.numbers.get("xp", 0)
    value = character.traits.get(trait, 0) + 1
    tally = Tally(state)
    if cost > held:
        yield AgainstXp.NOT_ENOUGH_XP(character.id, cost=cost, held=held)
    paid = min(cost, held)
    yield TraitBought(character.id, trait, value, paid=paid, xp_left=held - paid, mentor=mentor)
    yield from tally.follow_trait(character, trait, value)
    yield from tally.settle()
