"""The form of `buy` and `sell`.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists a
command's fields, given those filled so far. `@opens` turns a stored request back into a draft.

The stock is what the party holds in common, and a lot is a thing with its count.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from tracker.features.gear.drafts import THE_STOCK, held_by
from tracker.features.gear.kinds import ThingName, lot_fields, lot_values
from tracker.features.trade.grammar import FOR, at_a_trader
from tracker.features.trade.rules import Barter
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import OneCharacter
from tracker.voice import Voice


@declares("buy", "sell")
def barter(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `buy itz rope 2 for rations 1`: who trades, the goods, then the price."""
    label = _("Who, if not the stock")
    yield Field("who", label, OneCharacter(), need="optional", comes_next=at_a_trader)
    trader = draft.every("who") or (THE_STOCK,)
    paid = ThingName(held_by(voice, trader), are_held=True, until=FOR)
    got = ThingName(list(voice.state.things), until=FOR)
    goods, price = (paid, got) if draft.command == "sell" else (got, paid)
    yield from lot_fields(draft, _("Which thing?"), goods, then="price-")
    yield from lot_fields(draft, _("For what?"), price, prefix="price-", lead=_("for"))


@opens
def open_barter(voice: Voice, request: Barter) -> Draft:
    goods, price = (request.paid, request.got) if request.is_sale else (request.got, request.paid)
    who = None if request.who is None else voice.state.characters[request.who].name
    lots = lot_values(voice, goods) | lot_values(voice, price, prefix="price-")
    return Draft.of("sell" if request.is_sale else "buy", who=who, **lots)
