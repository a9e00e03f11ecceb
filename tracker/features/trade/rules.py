"""The rule of `buy` and `sell`: some things are paid, and others are got for them.

The holder is whoever trades: a character, or the stock that the party has in common. A lot is a
thing with its count. `Packs` is a working copy of what everyone holds, and its `settle` yields the
changes.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it.
"""

from attrs import frozen

from events.ids import STOCK, CharacterId, characters_among
from events.trade import Bartered, Counted
from replay.state import State
from tracker.engine.outcome import Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored_request
from tracker.features.crowd import Unfit
from tracker.features.gear.packs import Packs
from tracker.features.gear.rules import Lot, counted


@stored_request("barter")
@frozen
class Barter(Request):
    who: CharacterId | None  # who pays and receives; None for the stock
    got: tuple[Lot, ...]
    paid: tuple[Lot, ...]
    is_sale: bool  # it changes only the wording

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return characters_among(self.who)


@decides
def barter(state: State, request: Barter, dice: Dice) -> Outcomes:
    """Take the price from the trader's pack, and put in what they get.

    If they have too little and the GM forces the line, they pay what they have.
    """
    packs = Packs(state)
    holder = request.who or STOCK
    # Only the stock, a player character or a follower may trade.
    if not state.is_ours(holder):
        raise Impossible(Unfit.NPC(request.who))
    paid = []
    for thing, count in counted(packs, request.paid, holder):
        if really_paid := min(count, packs.held(holder, thing)):
            paid.append(Counted(thing, really_paid))
        yield from packs.take(holder, thing, count)
    got = []
    # What they get comes out of nobody's pack, and may be a thing that is new to the campaign.
    for thing, count in counted(packs, request.got, holder=None):
        yield from packs.introduce(thing)
        got.append(Counted(thing, count))
        yield from packs.add(holder, thing, count)
    yield Bartered(holder, tuple(got), tuple(paid), request.is_sale)
    yield from packs.settle()
