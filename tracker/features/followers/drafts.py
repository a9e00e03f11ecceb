"""The form of `follower`: for an NPC, such as a porter or a mule, who travels with the party.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists a
command's fields, given those filled so far. `@opens` turns a stored request back into a draft.

A `Reader` is a cursor on the line: `at` is its position. `crowd` gives the two fields of
`all except Ana`, and `called` gives their values. An `unwritten` choice adds no word to the line,
and only decides which fields follow.
"""

from collections.abc import Iterator

from attrs import evolve

from tracker.features.cast.drafts import written_wave
from tracker.features.followers.grammar import already_there
from tracker.features.followers.rules import CreateFollower, LetGo, TakeOn, turns_burden_on
from tracker.features.sheets.blanks import (
    NewName,
    Sheet,
    description,
    npc_sheet,
    numbers_on_a_sheet,
    sheet_values,
)
from tracker.i18n import _
from tracker.language.drafts.before_words import OneName, how_many, one_of_a_crowd
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, called, crowd, declares, keyword, opens
from tracker.language.drafts.kinds import AMOUNT, Characters, Choice
from tracker.language.reader import Reader
from tracker.voice import Voice

_CAPACITY = evolve(AMOUNT, usual=lambda: ("10", "20", "40", "60", "100", "200"))
_APPETITE = evolve(AMOUNT, usual=lambda: ("0", "1", "2", "3", "4"))


def _at_a_new_name(reader: Reader) -> bool:
    """Does a name come next that no character has yet? It takes nothing from the line."""
    start = reader.at
    who = already_there(reader)
    reader.at = start
    return who is None


@declares("follower")
def follower(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields for one of three things: make a follower, take an NPC on, or let one go."""
    labels = {"new": _("Someone new"), "npc": _("An NPC"), "leave": _("Leaves the party")}
    ways = Choice(list(labels), labels, unwritten=list(labels), branches=True)
    way = draft.one("way")
    yield Field("way", _("What to do"), ways, default=("new",))
    if way == "leave":
        yield from crowd(draft, kind=Characters(lambda each: each.follower))
        yield keyword("none")
        return
    if way == "npc":
        yield from one_of_a_crowd(draft, OneName(lambda each: not each.player))
    else:
        yield Field("name", _("Name"), NewName(), comes_next=_at_a_new_name)
        yield how_many()
    yield from _sheet_fields(voice, draft)
    yield description()


def _sheet_fields(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield a capacity, an appetite for each meal, then any NPC's numbers.

    The usage line shows only the first two, and "others" for the rest.
    """
    own_keys = ["capacity", *voice.state.ruleset.meals]
    npc_keys = numbers_on_a_sheet(voice.state, player=False, draft=draft)
    keys = list(dict.fromkeys([*own_keys, *npc_keys]))
    # Only the capacity is asked for. The other numbers, and any further traits, are optional.
    for field in npc_sheet(Sheet(voice, draft), keys, offered=["capacity"], others="optional"):
        key = field.name.removeprefix("number-")
        if key == "capacity":
            yield evolve(field, kind=_CAPACITY, note=_capacity_note(voice))
        elif key in own_keys:
            yield evolve(field, kind=_APPETITE, note=_("How many shares: a person takes 1."))
        else:
            yield evolve(field, is_in_usage=key == "others")


def _capacity_note(voice: Voice) -> str:
    """Say what a capacity is and, for the first follower, which rule they will turn on."""
    note = _("The weight that they can carry.")
    if not turns_burden_on(voice.state):
        return note
    warning = _(
        "The first follower turns on the burden rule: the stock must then be carried, "
        "and may overload the party."
    )
    return f"{note} {warning}"


def _values_of_the_sheet(voice: Voice, request: CreateFollower | TakeOn) -> dict[str, Value]:
    """Return the values for `_sheet_fields`.

    A request keeps an appetite under its gauge (hunger), and a line under its meal (eat).
    """
    meal_of = {gauge.key: meal for meal, gauge in voice.state.ruleset.meals.items()}
    appetites = {
        meal_of[gauge]: units for gauge, units in request.appetites.items() if gauge in meal_of
    }
    return sheet_values(voice.state, request.traits, request.numbers | appetites)


@opens
def open_follower(voice: Voice, request: CreateFollower) -> Draft:
    count = written_wave(request.wave)
    return Draft.of(
        "follower",
        way="new",
        name=request.name,
        count=count,
        **_values_of_the_sheet(voice, request),
    )


@opens
def open_taking_on(voice: Voice, request: TakeOn) -> Draft:
    return Draft.of(
        "follower", way="npc", **called(voice, request.who), **_values_of_the_sheet(voice, request)
    )


@opens
def open_letting_go(voice: Voice, request: LetGo) -> Draft:
    return Draft.of("follower", way="leave", **called(voice, request.who))
