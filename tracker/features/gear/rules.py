"""Giving, losing and describing things; and what a load costs."""

from collections.abc import Iterator
from itertools import product

import attrs
from attrs import frozen

from events.dice import Modifier
from events.gear import STOCK, ThingDescribed, ThingPassed
from events.ruleset import Nature
from replay.gear import Thing
from replay.state import Character, State
from tracker.engine.outcome import Dice, Follows, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Who, stored
from tracker.features.crowd import less_the_dead, those
from tracker.features.gear.packs import Packs, load_of, overload
from tracker.features.hooks import circumstances


@frozen
class Lot:
    thing: str
    count: int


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


@stored("lose")
@frozen
class Lose(Move):
    pass


@stored("give")
@frozen
class Give(Move):
    giver: int | None = None  # a character, or the stock

    is_play = False

    @property
    def about(self) -> tuple[int, ...]:
        return (*(self.who.ids if self.who else ()), *filter(None, [self.giver]))

    @property
    def is_the_partys(self) -> bool:
        return self.who is None or self.giver == STOCK


@stored("trade")
@frozen
class Trade(Give):
    """Between the party and an NPC. That is play, and brings on an NPC who was hidden."""

    is_play = True


@stored("describe_thing")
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


@decides(Give, Trade)
def give(state: State, request: Give, dice: Dice) -> Outcomes:
    """That many to each. With a giver they are moved, and he must have them all."""
    packs, giver = Packs(state), request.giver
    takers = [taker for taker in _holders(state, request) if taker != giver]
    yield from _secret_among_npcs(state, request)
    for lot in request.lots:
        thing = packs.called(lot.thing)
        if giver is None:
            yield from packs.introduce(thing)
        else:
            yield from packs.take(giver, thing, lot.count * len(takers))
        for taker in takers:
            yield _passed(state, request, ThingPassed(thing, lot.count, giver, taker))
            yield from packs.add(taker, thing, lot.count)
    yield from packs.settle()


@decides(Lose)
def lose(state: State, request: Lose, dice: Dice) -> Outcomes:
    packs = Packs(state)
    yield from _secret_among_npcs(state, request)
    for lot, holder in product(request.lots, _holders(state, request)):
        thing = packs.called(lot.thing)
        yield _passed(state, request, ThingPassed(thing, lot.count, holder, None))
        yield from packs.take(holder, thing, lot.count)
    yield from packs.settle()


def _holders(state: State, request: Move) -> list[int]:
    if request.who is None:
        return [STOCK]
    return [character.id for character in less_the_dead(request.who, those(state, request.who))]


def _secret_among_npcs(state: State, request: Move) -> Outcomes:
    if not (request.revealed or request.is_the_partys or any(map(state.is_player, request.about))):
        yield Follows(secret=True)


def _passed(state: State, request: Move, passed: ThingPassed) -> ThingPassed:
    """The players see an NPC's thing only as it comes to the party, or leaves it."""
    is_seen = STOCK in (passed.giver, passed.taker) or any(map(state.is_player, passed.about))
    return attrs.evolve(passed, secret=not (is_seen or request.revealed))


def use_up(packs: Packs, user: int, name: str) -> Outcomes:
    """One of their own, or else of the stock's."""
    thing = packs.called(name)
    yield from packs.take(user if packs.held(user, thing) else STOCK, thing, 1)


@decides(Describe)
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


@circumstances(20)
def load_penalty(state: State, character: Character, nature: Nature) -> Iterator[Modifier]:
    capacity = character.numbers.get("capacity", 0) if nature == "physical" else 0
    if capacity and (points := overload(load_of(state, character.items), capacity)):
        yield Modifier("load", -points)
