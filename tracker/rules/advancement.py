"""New traits, and Système 33's PE: what they buy, and at what price."""

from events import sheets
from replay.state import Character
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.sheets import follow_maxima, write_trait
from tracker.rules.turn import Turn
from tracker.rules.vigueur import half_rounded_up
from tracker.text import same

HIGHEST_CHARACTERISTIC = 4
HIGHEST_TALENT_ALONE = 2
TALENT_COST = 2


def grant_xp(turn: Turn, request: r.GrantXp) -> None:
    for character in turn.players(request.who):
        before = character.numbers.get("xp", 0)
        if request.amount:
            turn.emit(sheets.XpGained(character.id, before, before + request.amount))


def raise_trait(turn: Turn, request: r.Raise) -> None:
    """A characteristic costs twice its new value; a Talent 2, or what its mentor asks."""
    character = turn.character(request.who)
    trait = same(request.trait, character.traits) or request.trait
    if trait not in character.traits:
        turn.object("no_such_trait", character, trait=trait)
    value = character.traits.get(trait, 0) + 1
    characteristics = turn.game.profile.characteristics
    if trait in characteristics:
        cost = 2 * value
        highest = max(character.traits.get(name, 0) for name in characteristics)
        if value > HIGHEST_CHARACTERISTIC:
            turn.object("no_characteristic_at_5")
        elif value == HIGHEST_CHARACTERISTIC <= highest:
            turn.object("one_characteristic_at_4")
    else:
        cost = TALENT_COST if request.mentor is None else request.mentor
        if value > HIGHEST_TALENT_ALONE and request.mentor is None:
            turn.object("needs_mentor")
    _buy(turn, character, trait, value, cost, mentor=request.mentor is not None)


def learn(turn: Turn, request: r.Learn) -> None:
    """A new Talent costs half the number owned, and at least 1. Other games give a value."""
    character = turn.character(request.who)
    if known := same(request.trait, character.traits):
        if not turn.standing:
            raise Refusal(
                _("{name} already has {trait}.", name=character.name, trait=known),
                _("`set` changes its value."),
            )
        turn.doubt("already_known", character.id)
    elif request.value is not None:
        write_trait(turn, character, request.trait, request.value)
    else:
        owned = character.traits.keys() - turn.game.profile.characteristics
        _buy(turn, character, request.trait, 1, max(1, half_rounded_up(len(owned))), mentor=False)


def _buy(turn: Turn, character: Character, trait: str, value: int, cost: int, mentor: bool) -> None:
    held = character.numbers.get("xp", 0)
    if cost > held:
        turn.object("not_enough_xp", character, cost=cost, held=held)
    paid = min(cost, held)
    turn.emit(sheets.TraitBought(character.id, trait, value, paid, held - paid, mentor))
    follow_maxima(turn, character, trait, value)
