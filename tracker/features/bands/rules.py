"""The rules for splitting the party, and for following, sending and joining its parts.

Each part is a band, with its own place and its own stock of supplies. The table follows one at a
time, which is `state.band`. A rule raises `Impossible` for what can never be done, and yields an
objection for what the GM may override with `force`.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `bare` drops case and accents.
"""

from attrs import frozen

from events.bands import BandFollowed, BandsJoined, BandSplit
from events.ids import STOCK, BandId, CharacterId, Id, character_id
from replay.bands import Band
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, stored_request
from tracker.features.apart import Apart, meanwhile, members_now
from tracker.features.cast.rules import check_free, names_in_use
from tracker.features.gear.packs import AgainstThings, Packs
from tracker.features.gear.rules import Lot, counted
from tracker.features.routes.ways import Aim, set_out, way_to


class AgainstBands(Code):
    TOO_MANY = "too_many_bands"
    NOBODY_STAYS = "nobody_stays"
    NOT_OF_IT = "not_of_the_band"
    NO_SUCH_BAND = "no_such_band"
    IS_FOLLOWED = "band_is_followed"
    ARE_APART = "bands_are_apart"


@stored_request("split")
@frozen
class Split(ForSeveral):
    """Make a new band of those characters."""

    name: str
    lots: tuple[Lot, ...]  # what they take from the stock


@frozen
class ForABand(Request):
    """A request that names one band."""

    band: BandId
    member: CharacterId | None  # if the line named the band by one of its characters

    def found_in(self, state: State) -> Band:
        """Return that band. If a member named it, it is whichever band they are now in."""
        for band in state.bands:
            if self.member and self.member in band.members:
                return band
            if not self.member and band.id == self.band:
                return band
        raise Impossible(AgainstBands.NO_SUCH_BAND())


@stored_request("switch")
@frozen
class SwitchBand(ForABand):
    is_play = False


@stored_request("send", version=2)
@frozen
class Send(ForABand):
    aim: Aim  # where it is to go
    # The band stays the night at a place that it passes. It is False only in older stored requests.
    heeds_nights: bool = True


@stored_request("join")
@frozen
class Join(ForABand):
    pass


@decides
def split(state: State, request: Split, dice: Dice) -> Outcomes:
    """Make a new band of some of the one followed, with some of its stock.

    If they ask for too much and the GM forces the line, they take what there is. Their stock lists
    the game's own supplies (`staples`), even at 0.
    """
    if len(state.bands) >= limits.BANDS:
        raise Impossible(AgainstBands.TOO_MANY(n=limits.BANDS))
    band_names = {bare(band.name): band.name for band in state.bands[1:]}  # the first has none
    check_free(request.name, names_in_use(state) | band_names)
    members = _those_who_go(state, request.who.ids)

    left = dict(state.band.stock)
    taken = {thing: 0 for thing in left if thing in state.ruleset.staples}
    # `counted` turns `all` and `everything` into plain numbers.
    for thing, wanted in counted(Packs(state), request.lots, STOCK):
        held = left.get(thing, 0)
        if wanted > held:
            yield AgainstThings.NOT_ENOUGH(supply=thing, needed=wanted, left=held)
        if count := min(wanted, held):
            left[thing] = held - count
            taken[thing] = taken.get(thing, 0) + count
    # Like a character's, a band's id comes from the number of the entry that makes it.
    band_id = BandId(Id(character_id(request.entry, rank=0)))
    yield BandSplit(band_id, request.name, members, stock=taken, left=left)


def _those_who_go(state: State, named: tuple[CharacterId, ...]) -> tuple[CharacterId, ...]:
    """Return those characters in the band's order. All must be here, and someone must stay."""
    here = [character.id for character in state.fed]  # the band's player characters and followers
    for who in named:
        if who in here:
            continue
        if state.is_fed(who) and who not in state.band.members:  # they travel with another band
            raise Impossible(Apart.NOT_TOGETHER(who))
        raise Impossible(AgainstBands.NOT_OF_IT(who))
    if set(here) <= set(named):
        raise Impossible(AgainstBands.NOBODY_STAYS())
    return tuple(who for who in here if who in named)


@decides
def switch(state: State, request: SwitchBand, dice: Dice) -> Outcomes:
    """Make the table follow that band, unless it does already."""
    band = request.found_in(state)
    if band is not state.band:
        yield BandFollowed(band.id, band.name, members_now(state, band))


@decides
def send(state: State, request: Send, dice: Dice) -> Outcomes:
    """Give another band a way to a place, which it follows whenever time passes."""
    band = request.found_in(state)
    if band is state.band:
        raise Impossible(AgainstBands.IS_FOLLOWED())
    their_state = state.seen_from(band.id)
    heeds_nights = request.heeds_nights
    way = way_to(their_state, request.aim, heeds_nights)
    outcomes = set_out(their_state, request.aim, way, is_sent=True, heeds_nights=heeds_nights)
    return meanwhile(state, band, outcomes)


@decides
def join(state: State, request: Join, dice: Dice) -> Outcomes:
    """Merge that band and its stock into the one followed.

    They must be at one spot. If the GM forces the line, all end up where the band followed is.
    """
    band = request.found_in(state)
    if band is state.band:
        raise Impossible(AgainstBands.IS_FOLLOWED())
    if band.spot != state.band.spot:
        yield AgainstBands.ARE_APART()
    both = state.band.stock | band.stock
    stock = {thing: state.band.stock.get(thing, 0) + band.stock.get(thing, 0) for thing in both}
    if max(stock.values(), default=0) > limits.NUMBER:
        raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
    yield BandsJoined(band.id, band.name, members_now(state, band), stock)
