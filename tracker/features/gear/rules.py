"""The rules for giving, losing and describing things; and what a heavy load costs on a roll.

A holder is a character or the stock, which is what the party holds in common. The players see the
party's things, but not an NPC's, nor the stash that a follower hides from them. Yielding
`Follows(secret=True)` makes the whole line secret.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `secrecy` says when a kind of line
may be kept from the players.
"""

from collections.abc import Iterator

import attrs
from attrs import frozen

from events.dice import Modifier
from events.gear import ThingDescribed, ThingPassed
from events.ids import STOCK, CharacterId, Id, characters_among
from events.ruleset import Nature
from replay.state import Character, State
from tracker.engine.outcome import Dice, Follows, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, Who, stored_request
from tracker.features.apart import meanwhile, unless_together
from tracker.features.crowd import less_the_dead, those
from tracker.features.gear.burden import capacity_of, load_on
from tracker.features.gear.packs import Packs, description, known_thing, load_of, overload
from tracker.features.hooks import weighs_on_a_roll


@frozen
class Lot:
    """A thing, and how many of it."""

    thing: str  # empty for every thing
    count: int | None  # None for all that there is


@frozen
class Move(Request):
    """What `give` and `lose` have in common: who gets or loses which things."""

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
    giver: Id | None = None  # a character or the stock; None if the things are found

    is_play = False

    @property
    def about(self) -> tuple[CharacterId, ...]:
        takers = self.who.ids if self.who else ()
        return (*takers, *characters_among(self.giver))

    @property
    def is_the_partys(self) -> bool:
        return self.who is None or self.giver == STOCK


@stored_request("trade")
@frozen
class Trade(Give):
    """A gift between the party and an NPC.

    Unlike other gifts, it counts as play, and so the players meet that NPC if they were hidden.
    """

    is_play = True


@stored_request("give_to_their_stock")
@frozen
class GiveToTheirStock(Give):
    """A gift to the stock of the giver's own band, while the table may follow another."""


@stored_request("describe_thing")
@frozen
class Describe(Request):
    """Say what a thing is. What the line leaves out stays as it was, unless it begins `afresh`."""

    thing: str
    afresh: bool = False
    restores: tuple[str, ...] = ()  # the gauges, such as hunger, whose meals may take it
    weight: int | None = None  # in thousandths
    impact: int | None = None  # its damage, as a weapon
    armour: int | None = None

    is_play = False


@decides
def give(state: State, request: Give | Trade, dice: Dice) -> Outcomes:
    """Give that many to each taker. With a giver they are moved, and the giver needs them all."""
    giver = request.giver
    is_secret = _is_among_npcs(state, request)
    packs = Packs(state, in_secret=is_secret or request.secret)
    takers = [taker for taker in _holders(state, request) if taker != giver]
    if is_secret:
        yield Follows(secret=True)
    # While the party is split, object if the giver and the takers are not at one spot.
    if state.is_ours(giver):
        yield from unless_together(state, giver, *takers)
    for thing, count in counted(packs, request.lots, giver):
        if giver is None or request.force:  # only then may the thing be new to the campaign
            yield from packs.introduce(thing)
        if giver is not None:
            yield from packs.take(giver, thing, count * len(takers))
        for taker in takers:
            yield _with_its_secrecy(state, request, ThingPassed(thing, count, giver, taker))
            yield from packs.add(taker, thing, count)
    yield from packs.settle()


@decides
def give_to_their_stock(state: State, request: GiveToTheirStock, dice: Dice) -> Outcomes:
    """Play the gift as if the table followed the giver's band, to which its events apply."""
    band = state.band_of(request.giver or STOCK)
    return meanwhile(state, band, give(state.seen_from(band.id), request, dice))


@decides
def lose(state: State, request: Lose, dice: Dice) -> Outcomes:
    """Take that many from each holder."""
    is_secret = _is_among_npcs(state, request)
    packs = Packs(state, in_secret=is_secret or request.secret)
    if is_secret:
        yield Follows(secret=True)
    for holder in _holders(state, request):
        for thing, count in counted(packs, request.lots, holder):
            yield _with_its_secrecy(
                state, request, ThingPassed(thing, count, giver=holder, taker=None)
            )
            yield from packs.take(holder, thing, count)
    yield from packs.settle()


def counted(packs: Packs, lots: tuple[Lot, ...], holder: Id | None) -> Iterator[tuple[str, int]]:
    """Yield each thing with a plain count, working out `all` and `everything` for that holder.

    A follower's `everything` is their open pack. Only if that is empty is it their stash.
    """
    pack = {} if holder is None else packs.state.pack(holder)
    if not pack:
        for who in characters_among(holder):  # nobody, if it is the stock
            pack = packs.state.characters[who].stash
    for lot in lots:
        if lot.thing:
            things = [packs.called(lot.thing)]
        else:
            things = [thing for thing, count in pack.items() if count]
        for thing in things:
            if lot.count:
                yield thing, lot.count
            else:
                held = 0 if holder is None else packs.held(holder, thing)
                yield thing, held or 1  # with none held, ask for 1, so that taking it is refused


def _holders(state: State, request: Move) -> list[Id]:
    """Return those who get or lose the things. A group's dead are left out."""
    if request.who is None:
        return [STOCK]
    return [character.id for character in less_the_dead(request.who, those(state, request.who))]


def _is_among_npcs(state: State, request: Move) -> bool:
    """Is the move out of the players' sight, so that the line is secret even without `secret`?

    It is if everyone in it is an NPC, or a follower who parts only with things from their stash.
    """
    if request.revealed or request.is_the_partys:
        return False
    things = {known_thing(state, lot.thing) for lot in request.lots}
    # Those who part with the things: the giver in a `give`, and everyone named in a `lose`.
    givers = characters_among(request.giver) if isinstance(request, Give) else request.about

    def is_unseen(character: Character) -> bool:
        if not state.is_ours(character.id):
            return True
        # A porter with a gem in his stash, and none in his open pack, can part with it unseen.
        only_in_the_stash = character.stash.keys() - character.items.keys()
        return character.id in givers and things <= only_in_the_stash

    return all(is_unseen(state.characters[who]) for who in request.about if who in state.characters)


def _with_its_secrecy(state: State, request: Move, passed: ThingPassed) -> ThingPassed:
    """Mark the event as secret, unless the thing comes to the party or leaves it."""
    is_seen = state.is_ours(passed.giver) or state.is_ours(passed.taker)
    return attrs.evolve(passed, secret=not (is_seen or request.revealed))


def use_up(packs: Packs, user: CharacterId, name: str) -> Outcomes:
    """Use up one of a thing: the user's own, or else the stock's if they are with the stock."""
    thing = packs.called(name)
    # `unless_together` yields an objection if the two are at different spots.
    is_away_from_the_stock = any(unless_together(packs.state, user, STOCK))
    if packs.held(user, thing) or is_away_from_the_stock:
        yield from packs.take(user, thing, 1)
    else:
        yield from packs.take(STOCK, thing, 1)


@decides
def describe(state: State, request: Describe, dice: Dice) -> Outcomes:
    """Change what a thing is. A new weight also changes the load of each one who carries it."""
    packs = Packs(state)
    yield from packs.introduce(request.thing)
    old = description(state, packs.called(request.thing))
    kept = ThingDescribed(old.thing) if request.afresh else old
    restored = {*kept.restores, *request.restores}
    new = ThingDescribed(
        old.thing,
        restores=tuple(gauge.key for gauge in state.ruleset.gauges if gauge.key in restored),
        weight=kept.weight if request.weight is None else request.weight,
        impact=kept.impact if request.impact is None else request.impact,
        armour=kept.armour if request.armour is None else request.armour,
    )
    if new != old:
        yield new
    for character in state.characters.values():
        extra_weight = character.items.get(new.thing, 0) * (new.weight - old.weight)
        if extra_weight:
            yield from packs.weighed(character, load_of(state, character.items) + extra_weight)


@weighs_on_a_roll
def load_penalty(
    state: State, character: Character, nature: Nature, penalised: bool
) -> Iterator[Modifier]:
    """Yield the penalty on a physical roll for someone who carries more than their capacity."""
    capacity = capacity_of(character)
    if nature != "physical" or not capacity:
        return
    if points := overload(load_on(state, character), capacity):
        yield Modifier("load", -points)
