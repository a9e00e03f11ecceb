"""The forms of the commands that let time pass, and of `routine` and `forecast`.

A draft is a line in the making: a command, with values for some of its fields. A function marked
`@declares` lists a command's fields, given those filled so far. One marked `@opens` turns a stored
request back into a draft, so that the GM can fix it.

A band is the part of the party that the table is following. Its routine is its day on the road: its
hours for meals and sleep, and what it uses up. A field that is "offered" is asked for, and may be
skipped.

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values. A `Reader` goes through the typed line: `sees` only
looks ahead, and `takes` also moves on. `bare` strips case and accents.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from events.base import HOUR
from replay.spelling import bare
from replay.state import State
from tracker import limits, words
from tracker.features.gear.kinds import ThingName
from tracker.features.gear.packs import known_thing
from tracker.features.routes.drafts import Destination, destination, how_to_go
from tracker.features.routes.grammar import aimed
from tracker.features.routes.ways import within_reach
from tracker.features.tables.drafts import TABLE
from tracker.features.travel import grammar
from tracker.features.travel.rules import PassTime, SetRoutine, SetUse, TravelTo
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS, spelled
from tracker.language import times
from tracker.language.drafts.draft import Draft, Value, keyword_value
from tracker.language.drafts.fields import Field, called, crowd, declares, opens
from tracker.language.drafts.kinds import (
    HOUR_OF_DAY,
    NUMBER,
    SPAN,
    Characters,
    Choice,
    Option,
    Typed,
    written_span,
)
from tracker.language.reader import Reader
from tracker.voice import Voice

ON = keyword_value("on")  # the destination of `travel on`
_HOURS_TO_ADD = (6, 10, 16, 22)  # each is offered as one more hour for a part of the routine
_NEAREST = 16  # how many destinations the form offers. The screen's Road tab has them all


@frozen
class _DestinationOrOn(Destination):
    """A place, or else `on` for what the last journey has left."""

    def options(self, voice: Voice) -> Sequence[Option]:
        options = list(super().options(voice)[:_NEAREST])
        if voice.state.band.way or voice.state.band.journey_left:
            options.insert(0, Option(ON, _("Travel on")))
        return options

    def read(self, reader: Reader) -> Value:
        return (ON,) if reader.takes(grammar.ONWARD) else super().read(reader)

    def write(self, voice: Voice, value: Value) -> str:
        return _("on") if value == (ON,) else super().write(voice, value)


def written_hours(hours: Sequence[int], between: str = " ") -> str:
    """Write minutes of the day as a line has them: `7h 13h`, `22h-6h`, or `none`."""
    return between.join(map(words.hour, hours)) or spelled("none")


def _hours_or_none(reader: Reader) -> None:
    """Take `7h 13h 20h` or `none` from the line, or else refuse it."""
    if reader.keyword("none"):
        return
    too_many = N_("A day has at most {n} meals.")
    if not times.hours_of_day(reader, lambda: reader.sees_keyword("limit"), too_many):
        raise reader.wanted(_("an hour of the day"))


def _usual_hours() -> list[str]:
    meals = ((7, 13, 20), (7, 20), (6,), (12,), (20,), ())
    return [written_hours([hour * HOUR for hour in hours]) for hours in meals]


def _usual_nights() -> list[str]:
    nights = ((22, 6), (21, 5), (23, 7), (20, 6), ())
    return [written_hours([hour * HOUR for hour in night], "-") for night in nights]


# Kinds of field that are typed. Each has its placeholder, its reader, and the values to offer.
_HOURS = Typed(shown_as=N_("HOUR…|none"), takes=_hours_or_none, usual=_usual_hours)
_NIGHT = Typed(
    shown_as=N_("HOUR-HOUR|none"),
    takes=lambda reader: reader.keyword("none") or grammar.night_hours(reader),
    usual=_usual_nights,
)
_COUNT = Typed(
    shown_as=N_("N|none"),
    takes=lambda reader: reader.keyword("none") or reader.number(_("a number of things"), 1),
    usual=lambda: [*NUMBER.usual(), spelled("none")],
)
_LIMIT = Typed(
    shown_as=N_("N"),
    takes=lambda reader: reader.number(_("a number of points"), lowest=1, highest=limits.DICE),
    usual=lambda: ("1", "2", "3"),
)


def _limit() -> Field:
    """Return the field for `limit 1`: the most points that one meal gives."""
    return Field(
        "limit",
        _("At most, for each meal"),
        _LIMIT,
        need="optional",
        lead=spelled("limit"),
        note=_("1 is short rations."),
    )


@declares("wait", "camp", "downtime")
def let_time_pass(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("span", _("For how long?"), SPAN)


@declares("sleep")
def sleep(voice: Voice, draft: Draft) -> Iterator[Field]:
    fed = {character.id for character in voice.state.fed}
    yield from crowd(draft, _("Who sleeps?"), Characters(lambda character: character.id in fed))
    yield Field("span", _("For how long?"), SPAN)


@declares("travel")
def travel(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `travel`. Either a destination or a length makes the line whole.

    The usage line shows every form in the placeholder of `span`, so the other fields stay out of
    it.
    """
    to = destination(draft, "optional", _DestinationOrOn())
    if draft.one("to") == ON:
        yield evolve(to, lead="")  # `travel on`, and not `travel to on`
        return
    says_where_to_go = any(draft.values.get(name) for name in ("to", "via", "direct"))
    if says_where_to_go:
        yield from _to_a_place(voice, draft, to)
        return
    state = voice.state
    is_on_the_map = bool(within_reach(state))  # some route leads on from where they are
    if is_on_the_map and "span" not in draft.values:
        to = evolve(to, need="offered")
    yield evolve(to, is_in_usage=False)
    for field in how_to_go(draft):
        yield evolve(field, is_in_usage=False, is_drawn=False)
    leaves_the_map = is_on_the_map and not state.band.way  # `way` is the places still ahead
    yield Field(
        "span",
        _("Or else, for how long?") if is_on_the_map else _("For how long?"),
        SPAN,
        note=_("With a time and no destination, they leave the map.") if leaves_the_map else "",
        placeholder=_("TIME|until HOUR|to PLACE [via PLACE…] [direct]|on"),
    )


def _to_a_place(voice: Voice, draft: Draft, to: Field) -> Iterator[Field]:
    """Yield the fields of `travel to`.

    `via` is asked for next, so that merely choosing a place does not start the journey.
    """
    via, direct = how_to_go(draft)
    yield evolve(to, is_in_usage=False)
    if "via" not in draft.values and not draft.one("direct"):
        via = evolve(via, need="offered", note=_quickest_way(voice.state, draft.one("to")))
    yield evolve(via, is_in_usage=False)
    yield evolve(direct, is_in_usage=False)


def _quickest_way(state: State, name: str) -> str:
    """Say how long it takes to the place of that name, if a route leads there."""
    for reach in within_reach(state):
        if state.topics[reach.place].name == name:
            time = words.duration(reach.minutes)
            return _("With none, they take the usual way: {time}.", time=time)
    return ""


@declares("forecast")
def forecast(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield destination(draft, "optional")
    if not draft.one("span"):
        yield from how_to_go(draft)
    if not draft.values.get("to"):
        yield Field("span", _("For how long?"), SPAN, need="optional", placeholder=_("TIME"))
    yield _limit()


@declares("routine")
def routine(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the part of the day (a meal, sleep, a use or a draw), then that part's own fields."""
    meals = voice.state.ruleset.meals
    part = draft.one("part")
    labels = {"use": _("Use up a thing"), "draw": _("Draw from a table")}
    parts = Choice(list(dict.fromkeys([*meals, "sleep", "use", "draw"])), labels, branches=True)
    yield Field("part", _("Which part of the day?"), parts)
    if part in meals:
        yield _hours(_HOURS, present=voice.state.band.routine.get(part, ()))
        if draft.one("hours") not in SPELLINGS["none"]:
            yield _limit()
    elif part == "sleep":
        yield Field("night", _("From when to when?"), _NIGHT)
    elif part == "use":
        yield from _use(voice, draft)
    elif part == "draw":
        yield Field("table", _("Which table?"), TABLE)
        drawn = voice.state.draws.get(bare(draft.one("table")))
        yield _hours(_HOURS, present=drawn.hours if drawn else ())


def _hours(kind: Typed, present: Sequence[int]) -> Field:
    """Return the field for the hours of a part of the routine, which are now `present`.

    If it has hours already, each option adds one to them: for 7h 20h, one option is 7h 10h 20h.
    """
    if not present:
        return Field("hours", _("At what hours?"), kind)
    added = [sorted({*present, hour * HOUR}) for hour in _HOURS_TO_ADD]
    offered = dict.fromkeys(map(written_hours, [present, *added]))
    note = _("These hours replace {hours}.", hours=words.listing(map(words.hour, present)))
    return Field("hours", _("At what hours?"), evolve(kind, usual=offered.keys), note=note)


def _use(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `routine use cacao 4 9h`."""
    band = voice.state.band
    things = ThingName([*band.uses, *band.stock], until=SPELLINGS["none"] | SPELLINGS["at"])
    # The thing is always tried first, even if the line has its number before it: `4 cacao`.
    yield Field("thing", _("Which thing?"), things, comes_next=lambda reader: True)
    yield Field("count", _("How many, each time?"), _COUNT)
    if draft.one("count").lower() not in SPELLINGS["none"]:
        hours = Typed(shown_as=N_("HOUR…"), takes=_hours_or_none, usual=HOUR_OF_DAY.usual)
        use = band.uses.get(known_thing(voice.state, draft.one("thing")) or "")
        yield _hours(hours, present=use.hours if use else ())


@opens
def open_passage(voice: Voice, request: PassTime) -> Draft:
    if request.span is None:
        return Draft.of("travel", to=ON)
    sleepers = called(voice, request.sleepers) if request.sleepers else {}
    return Draft.of(request.how, span=written_span(request.span), **sleepers)


@opens
def open_journey(voice: Voice, request: TravelTo) -> Draft:
    return aimed(Draft("travel"), request.aim)


@opens
def open_routine(voice: Voice, request: SetRoutine) -> Draft:
    if request.activity == "sleep":
        return Draft.of("routine", part="sleep", night=written_hours(request.hours, "-"))
    hours = written_hours(request.hours)
    return Draft.of("routine", part=request.activity, hours=hours, limit=request.limit)


@opens
def open_use(voice: Voice, request: SetUse) -> Draft:
    thing = voice.supply(request.thing)
    if not request.count:
        return Draft.of("routine", part="use", thing=thing, count=spelled("none"))
    hours = written_hours(request.hours)
    return Draft.of("routine", part="use", thing=thing, count=request.count, hours=hours)
