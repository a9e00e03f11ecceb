"""The kind of field that holds a share of some things: what is taken from a cache, or the stock."""

from collections.abc import Iterable, Mapping

from attrs import Factory, frozen

from tracker.features.gear import counts
from tracker.features.gear.kinds import written_thing
from tracker.features.gear.rules import Lot
from tracker.i18n import _
from tracker.language.drafts.draft import ALL, Value
from tracker.language.drafts.kinds import Option, Pairs
from tracker.language.reader import Reader
from tracker.voice import Voice


@frozen
class Share(Pairs):
    """Things with their counts, as in `rations 4, water 6`. `known` has the keys of those held.

    A count of 0 leaves that thing out. A thing with no count gets its count in `on_offer` or, if
    it has none there, is taken whole.
    """

    on_offer: Mapping[str, int] = Factory(dict)  # the suggested counts, by a thing's key
    after: str = ""  # a word to write before the list, unless the list is empty

    def placeholder(self, voice: Voice) -> str:
        return f"{self.after} {_('THING')} {_('N')}…".strip()

    def options(self, voice: Voice) -> list[Option]:
        return [Option(name, name) for name in map(voice.supply, self.known)]

    def offer(self, voice: Voice) -> Value:
        """Return what is on offer, as the field's value."""
        return share_of(voice, (Lot(thing, count) for thing, count in self.on_offer.items()))

    def read(self, reader: Reader) -> Value:
        return share_of(reader.voice, counts.lots(reader, self.known))

    def write(self, voice: Voice, value: Value) -> str:
        offered = {voice.supply(thing): str(count) for thing, count in self.on_offer.items()}
        lots = []
        for name, given in zip(value[::2], value[1::2], strict=True):
            count = given or offered.get(name, ALL)
            if name and count != "0":
                lots.append(_written(voice, name, count))
        if not lots:
            return ""
        return f"{self.after} {', '.join(lots)}".strip()


def _written(voice: Voice, name: str, count: str) -> str:
    if name == ALL:
        return _("everything")
    if count == ALL:
        return f"{voice.spelled('all')} {written_thing(voice, name)}"
    return f"{written_thing(voice, name)} {count}"


def share_of(voice: Voice, lots: Iterable[Lot]) -> Value:
    """Return those lots as the value of a `Share`: a name, its count, the next name…"""
    parts: list[str] = []
    for lot in lots:
        parts.append(voice.supply(lot.thing) or ALL)
        parts.append(ALL if lot.count is None else str(lot.count))
    return tuple(parts)
