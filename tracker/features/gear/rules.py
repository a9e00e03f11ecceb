"""Giving, losing and describing things; and what a load costs."""

from collections.abc import Iterator

import attrs
from attrs import frozen

from events.dice import Modifier
from events.gear import ThingDescribed, ThingPassed
from events.ids import STOCK, CharacterId, Id, characters_among
from events.ruleset import Nature
from replay.gear import Thing
from replay.state import Character, State
from tracker.engine.outcome import Dice, Follows, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Who, stored_request
from tracker.features.apart import meanwhile, unless_together
from tracker.features.crowd import less_the_dead, those
from tracker.features.gear.burden import load_on
from tracker.features.gear.packs import Packs, known_thing, load_of, overload
from tracker.features.hooks import weighs_on_a_roll


@frozen
class Lot:
    thing: str  # empty for every thing
    count: int | None  # None for all that there is


@frozen
class Move(Request):
    who: Who | None  # None for the stock
    lots: tuple[Lot, ...]

    secrecy = Secrecy.OF_NPCS

    @property
    def crowd(self) -> Who | None:
        return self.who

    @property
    def is_the_partys(self) -> bool:
        return self.who is None


@stored_request("lose")
@frozen
class Lose(Move):
    pass


@stored_request("give")
@frozen
class Give(Move):
    giver: Id | None = None  # a character, or the stock

    is_play = False

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (*(self.who.ids if self.who else ()), *characters_among(self.giver))

    @property
    def is_the_partys(self) -> bool:
        return self.who is None or self.giver == STOCK


@stored_request("trade")
@frozen
class Trade(Give):
    """Between the party and an NPC. That is play, and brings on an NPC who was hidden."""

    is_play = True


@stored_request("give_to_their_stock")
@frozen
class GiveToTheirStock(Give):
    """That of the giver's band, which the table may not be following."""


@stored_request("describe_thing")
@frozen
class Describe(Request):
    """What the line leaves out stays as it was, unless it begins `afresh`."""

    thing: str
    afresh: bool = False
    restores: tuple[str, ...] = ()
    weight: int | None = None
    impact: int | None = None
    armour: int | None = None

    is_play = False


@decides
def give(state: State, request: Give | Trade, dice: Dice) -> Outcomes:
    """That many to each. With a giver they are moved, and he must have them all."""
    giver, is_secret = request.giver, _is_among_npcs(state, request)
    packs = Packs(state, is_secret or request.secret)
    takers = [taker for taker in _holders(state, request) if taker != giver]
    yield from [Follows(secret=True)] * is_secret
    yield from unless_together(state, giver, *takers) if state.is_ours(giver) else ()
    for thing, count in counted(packs, request.lots, giver):
        if giver is None or request.force:
            yield from packs.introduce(thing)
        if giver is not None:
            yield from packs.take(giver, thing, count * len(takers))
        for taker in takers:
            yield _passed(state, request, ThingPassed(thing, count, giver, taker))
            yield from packs.add(taker, thing, count)
    yield from packs.settle()


@decides
def give_to_their_stock(state: State, request: GiveToTheirStock, dice: Dice) -> Outcomes:
    band = state.band_of(request.giver or STOCK)
    return meanwhile(state, band, give(state.seen_from(band.id), request, dice))


@decides
def lose(state: State, request: Lose, dice: Dice) -> Outcomes:
    is_secret = _is_among_npcs(state, request)
    packs = Packs(state, is_secret or request.secret)
    yield from [Follows(secret=True)] * is_secret
    for holder in _holders(state, request):
        for thing, count in counted(packs, request.lots, holder):
            yield _passed(state, request, ThingPassed(thing, count, holder, None))
            yield from packs.take(holder, thing, count)
    yield from packs.settle()


def counted(packs: Packs, lots: tuple[Lot, ...], holder: Id | None) -> Iterator[tuple[str, int]]:
    """A follower's `everything` is their secret things only once nothing else is left."""
    pack = {} if holder is None else packs.state.pack(holder)
    for who in characters_among(holder):
        pack = pack or packs.state.characters[who].stash
    for lot in lots:
        for thing in [packs.called(lot.thing)] if lot.thing else [t for t in pack if pack[t]]:
            yield thing, lot.count or (holder is not None and packs.held(holder, thing)) or 1


def _holders(state: State, request: Move) -> list[Id]:
    if request.who is None:
        return [STOCK]
    return [character.id for character in less_the_dead(request.who, those(state, request.who))]


def _is_among_npcs(state: State, request: Move) -> bool:
    """Then it is secret by itself. So is a follower's loss of a secret thing."""
    if request.revealed or request.is_the_partys:
        return False
    things = {known_thing(state, lot.thing) for lot in request.lots}
    givers = characters_among(request.giver) if isinstance(request, Give) else request.about

    def is_unseen(character: Character) -> bool:
        is_of_the_stash = things <= character.stash.keys() - character.items.keys()
        return not state.is_ours(character.id) or (character.id in givers and is_of_the_stash)

    return all(is_unseen(state.characters[who]) for who in request.about if who in state.characters)


def _passed(state: State, request: Move, passed: ThingPassed) -> ThingPassed:
    """The players see an NPC's thing only as it comes to the party, or leaves it."""
    is_seen = state.is_ours(passed.giver) or state.is_ours(passed.taker)
    return attrs.evolve(passed, secret=not (is_seen or request.revealed))


def use_up(packs: Packs, user: CharacterId, name: str) -> Outcomes:
    """One of their own, or else of the stock's, if they are with it."""
    thing, is_apart = packs.called(name), any(unless_together(packs.state, user, STOCK))
    yield from packs.take(user if packs.held(user, thing) or is_apart else STOCK, thing, 1)


@decides
def describe(state: State, request: Describe, dice: Dice) -> Outcomes:
    packs = Packs(state)
    yield from packs.introduce(request.thing)
    was = description(state, packs.called(request.thing))
    base = ThingDescribed(was.thing) if request.afresh else was
    now = ThingDescribed(
        was.thing,
        tuple(g.key for g in state.ruleset.gauges if g.key in base.restores + request.restores),
        base.weight if request.weight is None else request.weight,
        base.impact if request.impact is None else request.impact,
        base.armour if request.armour is None else request.armour,
    )
    if now != was:
        yield now
    for character in state.characters.values():
        if heavier := character.items.get(now.thing, 0) * (now.weight - was.weight):
            yield from packs.weighed(character, load_of(state, character.items) + heavier)


def description(state: State, name: str) -> ThingDescribed:
    thing = state.things.get(name, Thing())
    restores = tuple(g.key for g in state.ruleset.gauges if name in state.menus.get(g.key, ()))
    return ThingDescribed(name, restores, thing.weight, thing.impact, thing.armour)


@weighs_on_a_roll
def load_penalty(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    capacity = character.numbers.get("capacity", 0) if nature == "physical" else 0
    if capacity and (points := overload(load_on(state, character), capacity)):
        yield Modifier("load", -points)
