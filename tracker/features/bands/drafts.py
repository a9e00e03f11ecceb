"""The forms of `split`, `switch`, `send` and `join`. A band is a part of a party that has split.

A draft is a line in the making: a command, with values for some of its fields. A function marked
`@declares` lists a command's fields, given those filled so far. One marked `@opens` turns a stored
request back into a draft, so that the GM can fix it.

`crowd` gives the two fields of `all except Ana`, and `called` gives their values. `same` finds the
name that differs only by case or accents.
"""

from collections.abc import Collection, Iterator

from attrs import frozen

from events.ids import CharacterId
from replay.state import State
from tracker.features.bands import grammar, panels
from tracker.features.bands.rules import Join, Send, Split, SwitchBand
from tracker.features.depots.shares import Share, share_of
from tracker.features.gear.kinds import Count
from tracker.features.routes.drafts import Destination, destination, how_to_go
from tracker.features.routes.grammar import aimed
from tracker.features.survival.larder import menu_of
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import ALL, Draft, Value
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
        """Write the name, in quotes if a character has it too.

        Without quotes, it would be read as one of those who go.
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
    here = {character.id for character in voice.state.fed}  # player characters and followers
    yield Field("name", _("What is this band called?"), _NewBand())
    yield from crowd(draft, _("Who goes?"), Characters(lambda character: character.id in here))
    yield _what_they_take(voice, draft)


def _what_they_take(voice: Voice, draft: Draft) -> Field:
    """Return the field for `with rations 3, water 6`. It holds their fair share until changed."""
    state = voice.state
    stock = {thing: count for thing, count in state.band.stock.items() if count}
    going = _ids_named(state, draft.every("who")) - _ids_named(state, draft.every("but"))
    share = Share(
        known=list(stock), number=Count(), on_offer=fair_share(state, going), after=spelled("with")
    )
    held = panels.stock_text(voice, stock)
    return Field(
        "things",
        _("What do they take from the stock?"),
        share,
        need="optional",
        default=share.offer(voice),
        note=_("Food and drink are shared in proportion. In all: {things}.", things=held),
        comes_next=_takes_with,
        is_drawn=bool(stock),
    )


def _ids_named(state: State, names: Value) -> set[CharacterId]:
    """Return those of the band whom the names of characters and of groups stand for."""
    ids = {each.id for each in state.fed if each.name in names}
    for name in names:
        if name == ALL:
            ids.update(each.id for each in state.party)
        else:
            ids.update(state.members_of(name))
    return ids


def fair_share(state: State, going: Collection[CharacterId]) -> dict[str, int]:
    """Return how much of each food and drink in the stock is due to those who are `going`.

    It goes by appetite: if they eat 2 of the band's 5 shares, they get two fifths of the rations.
    """
    share = {}
    for gauge in state.ruleset.meals.values():
        appetites = {each.id: each.appetites.get(gauge.key, 1) for each in state.fed}
        theirs = sum(appetite for who, appetite in appetites.items() if who in going)
        if not theirs:
            continue
        for thing in menu_of(state, gauge):  # all that can be eaten or drunk for that gauge
            if count := round(state.band.stock.get(thing, 0) * theirs / sum(appetites.values())):
                share[thing] = count
    return share


def _takes_with(reader: Reader) -> bool:
    return reader.keyword("with") is not None


def _band_field(voice: Voice) -> Field:
    """Return the field that asks for one of the other bands.

    The only other band goes without saying. With no other, there is nothing to ask.
    """
    state = voice.state
    others = [panels.called(state, band) for band in state.bands if band is not state.band]
    default = tuple(others) if len(others) == 1 else ()
    need: Need = "needed" if others else "optional"
    return Field("band", _("Which band?"), _Band(others), need=need, default=default)


@declares("switch", "join")
def switch_or_join(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _band_field(voice)


@declares("send")
def send(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _band_field(voice)
    state = voice.state
    named = [band.id for band in state.bands if panels.called(state, band) == draft.one("band")]
    sent = named[0] if named else None  # the band's id, once one is chosen
    yield destination(draft, kind=Destination(sent))
    yield from how_to_go(draft, sent)


@opens
def open_split(voice: Voice, request: Split) -> Draft:
    who = called(voice, request.who)
    return Draft.of("split", name=request.name, **who, things=share_of(voice, request.lots))


@opens
def open_switch(voice: Voice, request: SwitchBand) -> Draft:
    return Draft.of("switch", band=grammar.as_named(voice.state, request.band, request.member))


@opens
def open_join(voice: Voice, request: Join) -> Draft:
    return Draft.of("join", band=grammar.as_named(voice.state, request.band, request.member))


@opens
def open_send(voice: Voice, request: Send) -> Draft:
    band = grammar.as_named(voice.state, request.band, request.member)
    # `aimed` fills in the fields for where the band is to go.
    return aimed(Draft.of("send", band=band), request.aim)
