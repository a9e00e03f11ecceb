"""The form of `route`, and the fields of any line that says where to go.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists a
command's fields, and `@opens` turns a stored request back into a draft. A `Kind` of field says what
to offer for it, and how to read it from a typed line.

A band is the party, or a part of it that has split off. `state.band` is the one that the table is
following.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import frozen

from events.ids import BandId
from replay.state import State
from tracker import words
from tracker.features.routes import grammar
from tracker.features.routes.rules import SetRoute, SetRouteAhead
from tracker.features.routes.ways import within_reach
from tracker.features.world import subjects
from tracker.features.world.kinds import MOST_OFFERED, SubjectName
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need, declares, keyword, opens
from tracker.language.drafts.kinds import LENGTH, Choice, Kind, Option, Switch
from tracker.language.reader import Reader
from tracker.language.verbatim import Verbatim
from tracker.voice import Voice


@frozen
class Destination(Kind):
    """A place that a route leads to."""

    band: BandId | None = None  # the one that is to go there, if not the band followed

    def placeholder(self, voice: Voice) -> str:
        return _("PLACE")

    def options(self, voice: Voice) -> Sequence[Option]:
        """List the places that the band can travel to, nearest first."""
        state = voice.state if self.band is None else voice.state.seen_from(self.band)
        places = [state.topics[reach.place] for reach in within_reach(state)[:MOST_OFFERED]]
        return [Option(place.name, place.name, place.secret) for place in places]

    def read(self, reader: Reader) -> Value:
        # A place's name stops before `limit`, as in `forecast to Oasis limit 1`.
        return (grammar.known_place(reader, lambda: reader.sees_keyword("limit")).name,)


@frozen
class _Stops(Destination):
    """The places to pass by, in order."""

    end: str = ""  # the name of the destination, which is no place to pass by
    control = "several"

    def options(self, voice: Voice) -> Sequence[Option]:
        return [option for option in super().options(voice) if option.value != self.end]

    def placeholder(self, voice: Voice) -> str:
        return _("PLACE") + "…"

    def read(self, reader: Reader) -> Value:
        stops = grammar.stops(reader, lambda: reader.sees_keyword("limit"))
        return tuple(place.name for place in stops)


def destination(draft: Draft, need: Need = "needed", kind: Kind | None = None) -> Field:
    """The `to` field. It is always needed once the line has a `via` or a `direct`."""
    if draft.one("via") or draft.one("direct"):
        need = "needed"
    kind = kind or Destination()
    return Field(
        "to", _("To where?"), kind, need=need, lead=spelled("to"), comes_next=grammar.takes_to
    )


def how_to_go(draft: Draft, band: BandId | None = None) -> Iterator[Field]:
    """The `via` and `direct` fields, which follow `to`. They are for that band, if one is given."""
    stops = _Stops(band, end=draft.one("to"))
    yield Field("via", _("By way of"), stops, need="optional", lead=spelled("via"))
    yield Field("direct", _("With no other place on the way"), Switch("direct"), need="optional")


def _places_other_than(name: str, state: State) -> list[subjects.Subject]:
    return [place for place in subjects.places(state) if place.name != name]


@declares("route")
def route(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `route`: its two places, then `none` or else its time, paces and text.

    A pace is how often a gauge, such as fatigue, falls on this route.
    """
    labels = {"set": _("Make or change it"), "remove": _("Remove")}
    # The choice only decides the later fields: a line has no word for it.
    ways = Choice(list(labels), labels, unwritten=list(labels), branches=True)
    yield Field("way", _("What to do"), ways, default=("set",))
    origin = SubjectName(subjects.places, takes=grammar.typed_origin, shown_as=N_("PLACE"))
    other_places = partial(_places_other_than, draft.one("origin"))
    far_end = SubjectName(other_places, takes=grammar.typed_far_end, shown_as=N_("PLACE"))
    yield Field("origin", _("From where?"), origin)
    yield Field("to", _("To where?"), far_end, lead=_("to"), comes_next=grammar.takes_its_to)
    if draft.one("way") == "remove":
        yield keyword("none")
        return
    note = _("Its time counts the nights. Give a pace only if it is harder going.")
    yield Field("time", _("How long"), LENGTH, note=note)
    for gauge in voice.state.ruleset.gauges:
        if gauge.every:
            label = _("{gauge} ticks every", gauge=words.capital(voice.term(gauge.key)))
            yield Field(
                f"pace-{gauge.key}", label, LENGTH, need="optional", lead=voice.spelled(gauge.key)
            )
    yield Field("text", _("Description"), Verbatim(), need="optional")


@opens
def open_route(voice: Voice, request: SetRoute | SetRouteAhead) -> Draft:
    origin, to = (end.name for end in request.ends)
    if request.minutes is None:
        return Draft.of("route", way="remove", origin=origin, to=to)
    paces = {f"pace-{gauge}": words.duration(every) for gauge, every in request.paces.items()}
    time = words.duration(request.minutes)
    return Draft.of("route", way="set", origin=origin, to=to, time=time, text=request.text, **paces)
