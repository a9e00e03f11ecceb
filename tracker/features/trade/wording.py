"""A purchase or a sale in one sentence, which serves both as the line's answer and in a recap.

`@answers` words an event for the GM just after its line. `@tells` turns an event into a `Fact` for
the recap. A `Crowd` is all those who share one sentence.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from attrs import frozen

from events.trade import Bartered
from tracker import words
from tracker.features.gear.telling import Haul, Lots, lots_text
from tracker.i18n import NN_, _
from tracker.views.crowds import Crowd, crowd_of
from tracker.views.facts import Fact, tells
from tracker.views.lines import Line
from tracker.views.wording import answers
from tracker.voice import Voice


@frozen
class Bargained(Haul):
    """The fact that someone has traded. Its `lots` are what they got: things with their counts."""

    paid: Lots
    is_sale: bool

    def told(self, voice: Voice, crowd: Crowd) -> str:
        got = lots_text(voice, self.lots)
        paid = lots_text(voice, self.paid) or _("nothing")
        if self.is_sale:
            forms = NN_("{names} sells {paid} for {got}", "{names} each sell {paid} for {got}")
        else:
            forms = NN_("{names} buys {got} for {paid}", "{names} each buy {got} for {paid}")
        return crowd.each.does(forms, got=got, paid=paid)


@tells
def tell_trade(voice: Voice, event: Bartered) -> Fact:
    return _bargain(event)


def _bargain(event: Bartered) -> Bargained:
    return Bargained(
        event.taker,
        lots=tuple((lot.thing, lot.count) for lot in event.got),
        for_the_party=1,  # the party gains by it
        paid=tuple((lot.thing, lot.count) for lot in event.paid),
        is_sale=event.is_sale,
    )


@answers
def traded(voice: Voice, event: Bartered) -> Line:
    told = _bargain(event).told(voice, crowd_of(voice, [event.taker]))
    # If the party's stock trades, the sentence needs a capital. A name stays as the GM wrote it.
    if voice.state.is_stock(event.taker):
        told = words.capital(told)
    return Line(words.stop(told))
