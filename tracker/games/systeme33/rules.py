"""PE: what they buy, and at what price."""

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

HIGHEST_CHARACTERISTIC = 4
HIGHEST_TALENT_ALONE = 2
TALENT_COST = 2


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
    mentor: int | None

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
    """A characteristic costs twice its new value; a Talent 2, or what its mentor asks."""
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
        elif value == HIGHEST_CHARACTERISTIC <= highest:
            yield AgainstXp.ONE_AT_4()
    else:
        cost = TALENT_COST if request.mentor is None else request.mentor
        if value > HIGHEST_TALENT_ALONE and request.mentor is None:
            yield AgainstXp.NEEDS_MENTOR()
    yield from _buy(state, character, trait, cost, mentor=request.mentor is not None)


@decides
def buy_talent(state: State, request: BuyTalent, dice: Dice) -> Outcomes:
    """A new Talent costs half the number owned, and at least 1."""
    character = state.characters[request.who]
    if known := same(request.trait, character.traits):
        yield AgainstSheets.ALREADY_KNOWN(character.id, trait=known)
    else:
        owned = len(character.traits.keys() - state.ruleset.traits)
        yield from _buy(
            state, character, request.trait, max(1, half_rounded_up(owned)), mentor=False
        )


def _buy(state: State, character: Character, trait: str, cost: int, mentor: bool) -> Outcomes:
    held, value, tally = (
        character.numbers.get("xp", 0),
        character.traits.get(trait, 0) + 1,
        Tally(state),
    )
    if cost > held:
        yield AgainstXp.NOT_ENOUGH_XP(character.id, cost=cost, held=held)
    paid = min(cost, held)
    yield TraitBought(character.id, trait, value, paid, held - paid, mentor)
    yield from tally.follow_trait(character, trait, value)
    yield from tally.settle()
