"""Things found, handed over and lost, in a recap.

A recap is made of facts, each of which words itself. A function marked `@tells` turns one event
into a fact, and `@revises` rewrites the facts of one line of play. A fact's salience is how much it
matters to the story. A lot is a thing with its count, and the stock is what the party shares.

`Befell` is a fact about one character, and a `Crowd` is all who share its sentence.
"""

import re
from collections.abc import Iterable, Sequence
from typing import cast

import attrs
from attrs import frozen

from events.base import Event
from events.depots import Cached
from events.followers import StashChanged
from events.gear import (
    HoldingChanged,
    ImpactAbsorbed,
    LoadChanged,
    ThingDescribed,
    ThingNamed,
    ThingPassed,
)
from events.ids import STOCK, Id, characters_among
from events.rolls import DilemmePricePaid
from events.trade import Bartered
from tracker import words
from tracker.features.gear.packs import overload
from tracker.i18n import NN_, _, language, ngettext
from tracker.plurals import is_plural, singular
from tracker.views.crowds import Crowd
from tracker.views.facts import (
    Befell,
    Fact,
    Salience,
    befell,
    revises,
    tells,
    told_as_answered,
    told_with_others,
)
from tracker.voice import Voice

Lots = tuple[tuple[str, int], ...]  # things, each with its count
# Things whose name is plural even for one, so that "1 scissor" is never written.
_NO_SINGULAR = re.compile(
    "vivres|ciseaux|jumelles|lunettes|menottes|tenailles|clothes|glasses|goggles|scissors|tongs"
    "|trousers|pants|binoculars|pliers|bellows|remains",
    re.IGNORECASE,
)


# These events get no sentence of their own in a recap.
told_with_others(ThingNamed, ThingDescribed, HoldingChanged, StashChanged)
# A recap tells these in the words of their answer to the GM.
told_as_answered(Salience.MINOR, ImpactAbsorbed)


def lots_text(voice: Voice, lots: Iterable[tuple[str, int]]) -> str:
    """Word those lots, as in "12 arrows, 1 bow and rope ×2"."""
    texts = [_lot_text(voice, thing, count) for thing, count in lots]
    return words.listing(texts, most=len(texts))


def _lot_text(voice: Voice, thing: str, count: int) -> str:
    """Word one lot. A thing has only the name that the GM gave it, so no plural is made up."""
    name = voice.supply(thing)
    if thing in voice.state.ruleset.staples and not is_plural(name):  # a game's supply, as water is
        return ngettext("{n} portion of {thing}", "{n} portions of {thing}", count, thing=name)
    if is_plural(name) == (count > 1):  # the name already suits the count: "12 arrows", "1 bow"
        return f"{count} {name}"
    if count == 1 and not _NO_SINGULAR.search(name):
        return f"1 {singular(name, language())}"
    return f"{name} ×{count}"


@frozen
class Haul(Befell):
    """Someone, or the party's stock, has more or fewer of some things."""

    lots: Lots
    for_the_party: int  # 1 if the party gains by it, -1 if it loses, else 0

    @property
    def about(self) -> tuple[Id, ...]:
        return characters_among(self.who)


@frozen
class Got(Haul):
    """Someone gets things: from a character, from the stock, or from nowhere if `giver` is None."""

    giver: Id | None

    @property
    def about(self) -> tuple[Id, ...]:
        return characters_among(self.who, self.giver)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        lots = lots_text(voice, self.lots)
        if self.giver is None:
            return crowd.each.does(NN_("{names} gets {lots}", "{names} each get {lots}"), lots=lots)
        source = voice.name(self.giver) if self.giver else _stock(voice)  # the stock's id is 0
        forms = NN_("{names} gets {lots} from {giver}", "{names} each get {lots} from {giver}")
        return crowd.each.does(forms, lots=lots, giver=source)


def _stock(voice: Voice) -> str:
    return _("the band's stock") if voice.band else _("the party's stock")


@frozen
class Parted(Haul):
    """Someone loses things."""

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} loses {lots}", "{names} each lose {lots}")
        return crowd.each.does(forms, lots=lots_text(voice, self.lots))


@frozen
class UsedUp(Haul):
    """Someone uses things up in doing something else, such as a bandage in healing."""

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} uses {lots}", "{names} each use {lots}")
        return crowd.each.does(forms, lots=lots_text(voice, self.lots))


def carries_too_much(voice: Voice, crowd: Crowd) -> str:
    return crowd.does(NN_("{names} carries too much", "{names} carry too much"))


@tells
def tell_load(voice: Voice, event: LoadChanged) -> Fact | None:
    """Tell of a load only as it becomes too much."""
    if overload(event.after, event.capacity) and not overload(event.before, event.capacity):
        return befell(event.who, carries_too_much)
    return None


@tells
def tell_passing(voice: Voice, event: ThingPassed) -> Fact | None:
    """Tell of a thing that is got or lost.

    What the party set out with, and what it shares out of its own stock, is minor bookkeeping.
    """
    state = voice.state
    has_play_begun = bool(state.session.rank)
    party_gives = state.is_ours(event.giver)
    party_takes = state.is_ours(event.taker)
    involves_the_stock = state.is_stock(event.giver) or state.is_stock(event.taker)
    is_shared_out = party_gives and party_takes and involves_the_stock
    salience = Salience.PLAIN if has_play_begun and not is_shared_out else Salience.MINOR
    gain = 0  # for the party: 1 if it gains by this, and -1 if it loses
    if has_play_begun and party_gives != party_takes:
        gain = 1 if party_takes else -1

    if event.taker is not None:
        lots = ((event.thing, event.count),)
        return Got(event.taker, lots, for_the_party=gain, giver=event.giver, salience=salience)
    # Nobody takes it, so it is lost.
    holder = event.giver or STOCK
    # The line may name more than there was, if it was forced or the past has been corrected.
    count = min(event.count, state.pack(holder).get(event.thing, 0))
    if not count:
        return None
    return Parted(holder, ((event.thing, count),), for_the_party=gain, salience=salience)


@revises(HoldingChanged)
def with_what_was_used(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Add what the party's members have used up, such as a bandage.

    What is handed over, traded, left in a cache or paid as a roll's price is told already.
    """
    told_already = (ThingPassed, DilemmePricePaid, Cached, Bartered)
    if any(isinstance(event, told_already) for event in events):
        return facts
    used = []
    for event in events:
        if not isinstance(event, HoldingChanged):
            continue
        if event.after < event.before and voice.state.is_ours(event.who):
            lots = ((event.thing, event.before - event.after),)
            used.append(UsedUp(event.who, lots, for_the_party=-1, salience=Salience.MINOR))
    return [*facts, *used]


@revises(ThingPassed, Cached)
def lots_together(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Merge the facts that differ only in their things, so that one sentence lists them all."""
    kept: list[Fact] = []
    index_of: dict[Haul, int] = {}  # by a fact less its things: where it is in `kept`
    for fact in facts:
        if not isinstance(fact, Haul):
            kept.append(fact)
            continue
        without_lots = attrs.evolve(fact, lots=())
        if without_lots in index_of:
            index = index_of[without_lots]
            earlier = cast(Haul, kept[index])
            kept[index] = attrs.evolve(earlier, lots=earlier.lots + fact.lots)
        else:
            index_of[without_lots] = len(kept)
            kept.append(fact)
    return kept
