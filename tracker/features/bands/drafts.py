"""The forms of `split`, `switch`, `send` and `join`. A band is a part of a party that has split.

A draft is a line in the making: a command, with values for some of its fields. A function marked
`@declares` lists a command's fields, given those filled so far. One marked `@opens` turns a stored
request back into a draft, so that the GM can fix it.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from tracker.features.bands import grammar, panels
from tracker.features.bands.rules import Join, Send, Split, SwitchBand
from tracker.features.gear.kinds import ThingName, lot_fields, lot_values
from tracker.features.routes.drafts import destination, how_to_go
from tracker.features.routes.grammar import aimed
from tracker.i18n import _
from tracker.keywords import SPELLINGS, spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need, called, crowd, declares, opens
from tracker.language.drafts.kinds import Characters, Known, Name
from tracker.language.reader import Reader
from tracker.text import same
from tracker.voice import Voice


@frozen
class _NewBand(Name):
    """The kind of field that holds a new band's name."""

    def read(self, reader: Reader) -> Value:
        return (grammar.new_name(reader),)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the name, in quotes if it is a character's: bare, that would be one of those who
        go.
        """
        written = super().write(voice, value)
        if same(written, (character.name for character in voice.state.characters.values())):
            return f'"{written}"'
        return written


@frozen
class _Band(Known):
    """The kind of field that holds a band, given by its name or by one of its members."""

    def read(self, reader: Reader) -> Value:
        band, member = grammar.band_ahead(reader, may_be_left_out=False)
        return (grammar.as_named(reader.state, band, member),)


@declares("split")
def split(voice: Voice, draft: Draft) -> Iterator[Field]:
    fed = {character.id for character in voice.state.fed}
    yield Field("name", _("What is this band called?"), _NewBand())
    yield from crowd(draft, _("Who goes?"), Characters(lambda character: character.id in fed))
    yield from _what_they_take(voice, draft)


def _what_they_take(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `with rations 3, water 6`: their share of the party's stock."""
    stock = {thing: count for thing, count in voice.state.band.stock.items() if count}
    things = ThingName(list(stock), are_held=True, until=SPELLINGS["with"], or_everything=True)
    label = _("What do they take from the stock?")
    thing_field, *later_fields = lot_fields(draft, label, things, lead=spelled("with"))
    need: Need
    if draft.one("count"):
        need = "needed"
    elif stock:
        need = "offered"
    else:
        need = "optional"
    yield evolve(
        thing_field,
        need=need,
        note=", ".join(f"{voice.supply(thing)} {count}" for thing, count in stock.items()),
        placeholder=_("THING") + " " + _("N") + "…",
    )
    if draft.one("thing"):
        yield from later_fields
    else:  # The count may be typed first, as in `with 3 rations`.
        count_field = later_fields[0]
        yield evolve(count_field, need="optional", comes_next=_takes_with, is_in_usage=False)


def _takes_with(reader: Reader) -> bool:
    return reader.keyword("with") is not None


def _band(voice: Voice) -> Field:
    """Return the field that asks for one of the other bands.

    The only other band goes without saying. With no other, there is nothing to ask.
    """
    state = voice.state
    others = [panels.called(state, band) for band in state.bands if band is not state.band]
    only = tuple(others) if len(others) == 1 else ()
    need: Need = "needed" if others else "optional"
    return Field("band", _("Which band?"), _Band(others), need, default=only)


@declares("switch", "join")
def switch_or_join(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _band(voice)


@declares("send")
def send(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _band(voice)
    yield destination(draft)
    yield from how_to_go()


@opens
def open_split(voice: Voice, request: Split) -> Draft:
    who = called(voice, request.who)
    lots = lot_values(voice, request.lots)
    return Draft.of("split", name=request.name, **who, **lots)


@opens
def open_switch(voice: Voice, request: SwitchBand) -> Draft:
    return Draft.of("switch", band=grammar.as_named(voice.state, request.band, request.member))


@opens
def open_join(voice: Voice, request: Join) -> Draft:
    return Draft.of("join", band=grammar.as_named(voice.state, request.band, request.member))


@opens
def open_send(voice: Voice, request: Send) -> Draft:
    band = grammar.as_named(voice.state, request.band, request.member)
    return aimed(Draft.of("send", band=band), request.aim)
