"""The rules of `source`, `fill`, `leave` and `take`.

A source is a supply that is free at a place, as water is at a well. A cache is what the party has
left at a place. A supply's measure is the count that `fill` brings the party's stock up to. A rule
raises `Impossible` for what can never be done, and yields an objection for what `force` may
override. Yielding `Follows(secret=True)` makes the whole line secret.

A lot is a thing with its count. A `Mention` is a place as the line names it, which may be new;
`state.topics` holds the known ones. `state.band` is the party, or the part of it that the table
follows.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `secrecy` says when a kind of line
may be kept from the players (`WORDS`: always, as it changes no sheet).
"""

from collections import Counter

import attrs
from attrs import frozen

from events.depots import Cached, FilledWithNoSource, MeasureSet, SourceSet
from events.ids import STOCK, CharacterId, Id, characters_among
from events.routes import Named
from events.world import PlaceNamed
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.apart import unless_together
from tracker.features.crowd import Unfit
from tracker.features.gear.packs import AgainstThings, Packs
from tracker.features.gear.rules import Lot, counted
from tracker.features.routes.rules import splice
from tracker.features.survival.larder import full_measures, sources_here
from tracker.features.world.rules import Mention, if_it_was_secret, topic_of, unless_close_to_a_name


class AgainstDepots(Code):
    NO_PLACE = "no_place"
    SECRET_PLACE = "secret_place"
    ELSEWHERE = "party_is_elsewhere"
    NO_MEASURE = "no_measure"
    NOT_IN_THE_CACHE = "not_in_the_cache"
    NO_SOURCE = "no_source"


@stored_request("set_source")
@frozen
class SetSource(Request):
    supply: str
    place: Mention | None  # None for where the party is
    is_there: bool  # False to remove the source

    secrecy = Secrecy.WORDS
    is_play = False


@stored_request("fill")
@frozen
class Fill(Request):
    """Bring supplies up to a count. A lot with no count goes up to its measure."""

    lots: tuple[Lot, ...]  # empty for every supply that has a measure


@stored_request("leave")
@frozen
class Leave(Request):
    lots: tuple[Lot, ...]
    giver: CharacterId | None  # None for the stock
    place: Mention | None  # None for where the party is

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return characters_among(self.giver)


@stored_request("take")
@frozen
class TakeBack(Request):
    lots: tuple[Lot, ...]


def _resolve_place(
    state: State, request: Request, place: Mention, reached: bool
) -> tuple[Id, str, Outcomes]:
    """Return the id and name of a place that the line names, and the outcomes that make it known.

    With `reached`, those outcomes also bring the party there.
    """
    mention = attrs.evolve(place, entry=request.entry, secret=request.secret)
    subject, name = topic_of(state, mention)
    known = state.topics.get(subject)
    # `sources_seen` has a key for every place that the players know, even one with no source.
    is_new_to_the_players = subject not in state.sources_seen and not request.secret
    is_news = not known or not known.is_place or is_new_to_the_players

    def outcomes() -> Outcomes:
        yield from unless_close_to_a_name(state, subject, name)
        if reached or is_news:
            yield PlaceNamed(subject, name, text="", reached=reached, is_first=not known)
        yield from if_it_was_secret(known, mention, name)  # alerts the GM that it is now public

    return subject, name, outcomes()


@decides
def set_source(state: State, request: SetSource, dice: Dice) -> Outcomes:
    """Give a place a source, or remove one.

    The line is made secret if the players don't know that the party is at this place, or if it
    removes a source that they never knew of.
    """
    if request.place:
        subject, name, naming_outcomes = _resolve_place(
            state, request, request.place, reached=False
        )
        yield from naming_outcomes
    elif here := state.band.is_at:
        subject = here
        name = state.place_name
        if _is_there_in_secret(state, here):
            yield Follows(secret=True)
    else:
        raise Impossible(AgainstDepots.NO_PLACE())

    packs = Packs(state)
    yield from packs.introduce(request.supply)
    supply = packs.called(request.supply)
    secrecy_by_supply = state.topics[subject].sources if subject in state.topics else {}
    exists = supply in secrecy_by_supply
    was_secret = exists and secrecy_by_supply[supply]
    if request.is_there:
        becomes_public = was_secret and not request.secret
        if not exists or becomes_public:
            yield SourceSet(subject, name, supply, is_there=True)
    elif exists:
        if was_secret:
            yield Follows(secret=True)
        yield SourceSet(subject, name, supply, is_there=False)
    else:
        yield AgainstDepots.NO_SOURCE(text=name, supply=supply)


def _is_there_in_secret(state: State, here: Id) -> bool:
    """Are the players unaware that their band is at this place?"""
    return state.band.came_in_secret or state.topics[here].secret


@decides
def fill(state: State, request: Fill, dice: Dice) -> Outcomes:
    """Top up the stock. No supply is ever lowered.

    `fill water 12` brings the water up to 12, and remembers 12 as its measure. `fill water` brings
    it up to that measure, and `fill` alone does so for every supply that has one. At a source, a
    supply with no measure takes the most that was ever stocked.
    """
    packs = Packs(state)
    measures = full_measures(state.band, sources_here(state))
    lots = request.lots or [Lot(supply, count=None) for supply in measures]
    if not lots:
        # No supply is named or has a measure, so the refusal takes water as its example.
        raise Impossible(AgainstDepots.NO_MEASURE(supply="water"))
    for lot in lots:
        yield from packs.introduce(lot.thing)
        thing = packs.called(lot.thing)
        full = lot.count or measures.get(thing)
        if not full:
            raise Impossible(AgainstDepots.NO_MEASURE(supply=thing))
        if lot.count and state.band.measures.get(thing) != full:
            yield MeasureSet(thing, full)
        missing = max(0, full - packs.held(STOCK, thing))
        yield from packs.add(STOCK, thing, missing)
        if missing and not request.lots and thing not in sources_here(state):
            yield FilledWithNoSource(thing)


def _here(state: State) -> Id:
    """Return the place where the band is. It must be one, and the players must know it."""
    here = state.band.is_at
    if not here:
        raise Impossible(AgainstDepots.NO_PLACE())
    if _is_there_in_secret(state, here):
        raise Impossible(AgainstDepots.SECRET_PLACE(text=state.place_name))
    return here


@decides
def leave(state: State, request: Leave, dice: Dice) -> Outcomes:
    """Move things from the stock, or from someone's pack, to the cache at this place.

    On the road, `at` makes that spot a place. What is left of the journey stays to be done.
    """
    if request.place:
        subject, name, naming_outcomes = _resolve_place(state, request, request.place, reached=True)
        is_at_another_place = state.band.is_at not in (None, subject)  # None is at no place
        if is_at_another_place:
            yield AgainstDepots.ELSEWHERE(text=state.place_name)
        is_openly_there = state.band.is_at == subject and not _is_there_in_secret(state, subject)
        if not is_openly_there:  # so this line brings them there
            yield from naming_outcomes
        # If they are on a road, cut it in two at the new place.
        yield from splice(state, Named(subject, name))
    else:
        subject = _here(state)
        name = state.place_name

    giver = request.giver or STOCK
    if not state.is_ours(giver):
        raise Impossible(Unfit.NPC(request.giver))
    yield from unless_together(state, giver, STOCK)

    packs = Packs(state)
    cache = Counter(state.topics[subject].cache if subject in state.topics else {})
    for thing, wanted in counted(packs, request.lots, giver):
        count = min(wanted, packs.held(giver, thing))
        yield from packs.take(giver, thing, wanted)
        before = cache[thing]
        cache[thing] += count
        if cache[thing] > limits.NUMBER:
            raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
        if count:
            yield Cached(subject, name, thing, before=before, after=cache[thing], holder=giver)
    yield from packs.settle()


@decides
def take_back(state: State, request: TakeBack, dice: Dice) -> Outcomes:
    """Move things from the cache at this place to the stock. Forced, they take what there is."""
    packs = Packs(state)
    here = _here(state)
    name = state.place_name
    cache = Counter(state.topics[here].cache)
    for lot in request.lots:
        things = [packs.called(lot.thing)] if lot.thing else list(cache)  # or else `everything`
        for thing in things:
            held = cache[thing]
            # No count means all. If there is none, ask for 1, so that the GM gets an objection.
            wanted = lot.count or held or 1
            if wanted > held:
                yield AgainstDepots.NOT_IN_THE_CACHE(supply=thing, needed=wanted, left=held)
            if count := min(wanted, held):
                cache[thing] -= count
                yield Cached(here, name, thing, before=held, after=cache[thing], holder=STOCK)
                yield from packs.add(STOCK, thing, count)
