"""The fields of `prep` and `cue`. A cue is the lines that the GM prepared under one name.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.

A field's `lead` is what the line has before it. An `unwritten` choice adds no word to the line, and
only decides which fields follow.
"""

from collections.abc import Iterator

from attrs import frozen

from tracker.features.prep.editing import MoveStep, RemoveStep, RenameCue, ReplaceStep
from tracker.features.prep.rules import Prepare
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, keyword, opens
from tracker.language.drafts.kinds import NUMBER, AnotherLine, Known, Name, Text, written_name
from tracker.language.drafts.ways import UndrawnChoice
from tracker.voice import Voice

_WAYS = ("add", "forget", "replace", "move", "remove", "rename")


@declares("prep")
def prep(voice: Voice, draft: Draft) -> Iterator[Field]:
    """First whether to add a step or to change the cue, and then the fields for that."""
    # This field has no label, since the form never shows it.
    yield Field("way", "", UndrawnChoice(_WAYS, unwritten=_WAYS, branches=True), default=("add",))
    way = draft.one("way") or "add"
    cues = list(voice.state.preps)
    if way == "add":
        yield Field(
            "name", _("Name"), Name(cues), note=_("Steps with one name are played together.")
        )
        yield _line_field(draft)
        return
    yield Field("name", _("Which cue?"), Known(cues))
    yield keyword("none" if way == "forget" else way)  # `prep ambush none` forgets the whole cue
    if way == "rename":
        yield Field("new_name", _("New name"), _NewName(shown_as=N_("NAME")))
    elif way != "forget":
        yield Field("step", _("Which step?"), NUMBER)
    if way == "move":
        yield Field("to", _("To which place?"), NUMBER, lead=spelled("to"))
    elif way == "replace":
        yield _line_field(draft)


def _line_field(draft: Draft) -> Field:
    asked = _("Which line is to be kept for {cue}?", cue=draft.one("name") or "…")
    return Field("line", asked, AnotherLine(after_a_colon=True))


@frozen
class _NewName(Text):
    """A name after a colon, in quotes if it needs them."""

    def write(self, voice: Voice, value: Value) -> str:
        return f": {written_name(voice, value[0])}"


@declares("cue")
def cue(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("name", _("Which cue?"), Known(list(voice.state.preps)))


@opens
def open_prep(voice: Voice, request: Prepare) -> Draft:
    way = "add" if request.line else "forget"
    return Draft.of("prep", way=way, name=request.cue, line=request.line)


@opens
def open_replacement(voice: Voice, request: ReplaceStep) -> Draft:
    return Draft.of("prep", way="replace", name=request.cue, step=request.step, line=request.line)


@opens
def open_move(voice: Voice, request: MoveStep) -> Draft:
    return Draft.of("prep", way="move", name=request.cue, step=request.step, to=request.to)


@opens
def open_removal(voice: Voice, request: RemoveStep) -> Draft:
    return Draft.of("prep", way="remove", name=request.cue, step=request.step)


@opens
def open_renaming(voice: Voice, request: RenameCue) -> Draft:
    return Draft.of("prep", way="rename", name=request.cue, new_name=request.name)
