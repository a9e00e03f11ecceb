"""The fields of `clock` and `tick`. A clock is a countdown in so many parts.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.

An "offered" field is asked for but may be skipped; an "optional" one is not asked for. A field's
`lead` is what the line has before it. An `unwritten` choice adds no word to the line, and only
decides which fields follow. `bare` drops case and accents.
"""

from collections.abc import Iterator

from replay.spelling import bare
from tracker import words
from tracker.features.clocks.rules import RemoveClock, SetClock, TickClock
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import (
    Field,
    declares,
    keyword,
    opens,
)
from tracker.language.drafts.kinds import (
    LENGTH,
    NUMBER,
    Known,
    Name,
    Switch,
    Text,
    Typed,
)
from tracker.language.drafts.ways import UndrawnChoice
from tracker.voice import Voice

_SIZE = Typed(shown_as=N_("N"), takes=NUMBER.takes, usual=lambda: ("3", "4", "6", "8", "10", "12"))
_PARTS = Typed(shown_as=N_("±N"), takes=NUMBER.takes, usual=lambda: ("-2", "-1", "1", "2", "3"))


def _names(voice: Voice) -> list[str]:
    return [clock.name for clock in voice.state.countdowns.values()]


@declares("clock")
def clock(voice: Voice, draft: Draft) -> Iterator[Field]:
    """First whether to set or to remove a clock, and then the fields for that."""
    ways = ("set", "remove")
    # The form has no buttons for this choice: it comes with the draft, or else is `set`.
    yield Field("way", "", UndrawnChoice(ways, unwritten=ways, branches=True), default=("set",))
    if draft.one("way") == "remove":
        yield Field("name", _("Which clock?"), Known(_names(voice)))
        yield keyword("none")  # the line is `clock Siege none`
        return
    old = voice.state.countdowns.get(bare(draft.one("name")))
    fills_by_itself = bool(old and old.every)
    yield Field("name", _("Name"), Name(_names(voice)))
    yield Field("size", _("How many parts?"), _SIZE)
    yield Field("every", _("A part fills every"), LENGTH, need="offered", lead=_("every"))
    if not draft.one("every"):
        label = _("It no longer fills by itself")
        yield Field("steady", label, Switch("steady"), need="optional", is_drawn=fills_by_itself)
    note = _("The players see neither it nor its description until you reveal it.")
    if old and not old.secret:
        note = ""
    yield Field("text", _("Description"), Text(), need="optional", note=note)


@declares("tick")
def tick(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Which clock, and by how many parts. If there is only one clock, it is suggested."""
    names = _names(voice)
    only = tuple(names) if len(names) == 1 else ()
    yield Field("name", _("Which clock?"), Known(names), suggested=only)
    yield Field("parts", _("How many parts?"), _PARTS, need="optional")


@opens
def open_clock(voice: Voice, request: SetClock) -> Draft:
    return Draft.of(
        "clock",
        way="set",
        name=request.name,
        size=request.size,
        every=words.duration(request.every) if request.every else None,
        steady="steady" if request.is_steady else None,
        text=request.text,
    )


@opens
def open_removal(voice: Voice, request: RemoveClock) -> Draft:
    return Draft.of("clock", way="remove", name=request.name)


@opens
def open_tick(voice: Voice, request: TickClock) -> Draft:
    return Draft.of("tick", name=request.name, parts=request.parts)
