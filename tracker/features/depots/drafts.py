"""The forms of `source`, `fill`, `leave` and `take`.

A source is a supply that is free at a place. A cache is what the party has left at a place. A
supply's measure is the count that `fill` brings it up to.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists a
command's fields, given those filled so far. `@opens` turns a stored request back into a draft.

A `Reader` is a cursor on the line: `subject` is a name typed before the command. An "offered" field
is asked for but may be skipped; an "optional" one is not asked for. A field's `lead` is what the
line has before it.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from events.ids import STOCK, Id
from replay.state import State
from tracker import words
from tracker.features.depots import grammar
from tracker.features.depots.rules import Fill, Leave, SetSource, TakeBack
from tracker.features.depots.shares import Share, share_of
from tracker.features.gear import naming
from tracker.features.gear.kinds import (
    Count,
    MoreThings,
    ThingName,
    lot_fields,
    lot_values,
    written_thing,
)
from tracker.features.gear.packs import known_thing
from tracker.features.gear.panels import lot_text
from tracker.features.world import subjects
from tracker.features.world.kinds import SubjectName
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need, declares, opens
from tracker.language.drafts.kinds import OneCharacter, Switch
from tracker.language.reader import Reader
from tracker.voice import Voice


@frozen
class _MoreToFill(MoreThings):
    """The supplies that follow the first in `fill`. One with no number is filled to its measure."""

    def read(self, reader: Reader) -> Value:
        reader.keyword("and")
        lot = grammar.lot_to_fill(reader)
        return reader.voice.supply(lot.thing), str(lot.count or "")


def _place(voice: Voice, draft: Draft, label: str) -> Field:
    """Return the field for `at Oasis`. It is needed only when the party is at no place."""
    kind = SubjectName(subjects.places, shown_as=N_("PLACE"))
    if voice.state.band.is_at:
        note = _("With none, it is {place}.", place=voice.state.place_name)
        return Field("place", label, kind, need="optional", lead=spelled("at"), note=note)
    # The usage line in `help` is made from an empty draft, and should show the place as optional.
    need: Need = "needed" if draft.values else "optional"
    return Field("place", label, kind, need=need, lead=spelled("at"))


def _from_someone(reader: Reader) -> bool:
    """Does the line name a giver, before its command or after a `from`? Take any `from`."""
    return bool(reader.subject) or naming.takes_from(reader)


@declares("source")
def source(voice: Voice, draft: Draft) -> Iterator[Field]:
    supplies = ThingName(
        grammar.supplies(voice.state), are_held=True, until=grammar.ends("at", "none")
    )
    yield Field("supply", _("Of what?"), supplies, placeholder=_("SUPPLY"))
    yield Field("none", _("It has run dry"), Switch("none"), need="optional")
    yield _place(voice, draft, _("At which place?"))


@declares("fill")
def fill(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `fill water 60, rations 20`.

    `fill` alone fills each supply that has a measure. If none has one yet, a field offers to set
    the measure of a supply that is free here.
    """
    state = voice.state
    name = draft.one("supply")
    measured = grammar.measured(state)  # the supplies that can be filled with no number
    supplies = ThingName(grammar.supplies(state), are_held=True, until=grammar.ends("at") | {"to"})
    fills_all = bool(measured) and not name and not draft.one("count")
    yield Field(
        "supply",
        _("Which supply?"),
        supplies,
        need="optional" if measured else "needed",
        note=_("With none, each is filled to its measure.") if measured else "",
        placeholder=_("SUPPLY") + " [" + _("N") + "]…",
        # A caption can follow `fill all`, but not `fill` alone.
        if_empty=spelled("all") if fills_all and draft.one("caption") else "",
    )
    if name or not measured:  # a supply is named, or must be, so its count comes next
        has_a_measure = (known_thing(state, name) or name) in measured
        need: Need = "optional" if has_a_measure else "needed"
        yield Field("count", _("Up to how much?"), Count(), need=need, is_in_usage=False)
        more = _MoreToFill(number=Count(), first=supplies)
        yield Field("more", _("Something else"), more, need="optional", is_in_usage=False)
    elif not state.band.measures:  # `fill` alone, at a source, before any measure was set
        first_by_name = min(measured)
        yield _first_measure(voice, voice.supply(first_by_name))


def _first_measure(voice: Voice, supply: str) -> Field:
    """Return the field that offers to set a measure for that supply, which has a source here."""
    return Field(
        "count",
        _("Up to how much {supply}?", supply=supply),
        Count(),
        need="offered",
        lead=written_thing(voice, supply),
        note=_("With none, up to the most that they ever had."),
        is_in_usage=False,
    )


@declares("leave")
def leave(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `leave rations 2 from itz at Cairn`."""
    state = voice.state
    giver = _giver_named(state, draft.one("giver"))
    pack = {thing: count for thing, count in state.pack(giver).items() if count}
    things = ThingName(list(pack), are_held=True, until=grammar.ends("at"), or_everything=True)
    chosen = known_thing(state, draft.one("thing")) or ""
    is_the_only_one = pack.get(chosen) == 1  # then there is no need to ask how many
    for field in lot_fields(draft, _("Which thing?"), things):
        if field.name == "count":
            yield evolve(field, need="optional" if is_the_only_one else "needed")
        else:
            yield field
    fed = {character.id for character in state.fed}
    yield Field(
        "giver",
        _("From whom, if not the stock"),
        OneCharacter(lambda character: character.id in fed),
        need="optional",
        lead=spelled("from"),
        comes_next=_from_someone,
    )
    spot = _place(voice, draft, _("What is this spot called?"))
    if not state.band.is_at:
        spot = evolve(spot, note=_("It needs a name, so that they can find it again."))
    yield spot


def _giver_named(state: State, name: str) -> Id:
    """Return the character of that name, or else the party's stock."""
    for character in state.characters.values():
        if character.name == name:
            return character.id
    return STOCK


@declares("take")
def take(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the one field of `take rations 30, rope 2`. It holds the whole cache until changed."""
    here = voice.state.band.is_at
    cache = voice.state.pack(here) if here else {}
    share = Share(known=list(cache), number=Count(), on_offer=cache)
    held = words.listing(lot_text(voice, thing, count) for thing, count in cache.items())
    note = _("The cache holds {things}.", things=held) if cache else _("There is no cache here.")
    yield Field("things", _("What do they take?"), share, default=share.offer(voice), note=note)


@opens
def open_source(voice: Voice, request: SetSource) -> Draft:
    return Draft.of(
        "source",
        supply=voice.supply(request.supply),
        none=None if request.is_there else "none",
        place=request.place.name if request.place else None,
    )


@opens
def open_fill(voice: Voice, request: Fill) -> Draft:
    if not request.lots:
        return Draft.of("fill", supply=[], count=None, more=[])
    first, *others = request.lots
    more: list[str] = []
    for lot in others:
        more += [voice.supply(lot.thing), str(lot.count or "")]
    return Draft.of("fill", supply=[voice.supply(first.thing)], count=first.count, more=more)


@opens
def open_leave(voice: Voice, request: Leave) -> Draft:
    return Draft.of(
        "leave",
        **lot_values(voice, request.lots),
        giver=voice.state.characters[request.giver].name if request.giver else None,
        place=request.place.name if request.place else None,
    )


@opens
def open_take(voice: Voice, request: TakeBack) -> Draft:
    return Draft.of("take", things=share_of(voice, request.lots))
