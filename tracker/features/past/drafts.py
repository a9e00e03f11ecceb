"""The fields of `undo`, `redo`, `restore` and the corrections.

A draft is a line in the making, and `@declares` lists the fields that are asked for to make one. An
entry is a line of play, known by its number.
"""

from collections.abc import Iterator

from tracker.features.past.grammar import run_of_entries, story_name
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, declares_no_field
from tracker.language.drafts.kinds import AnotherLine, Typed
from tracker.language.reader import Reader
from tracker.language.terms import entry_number
from tracker.voice import Voice

_ENTRY = Typed(shown_as=N_("N"), takes=entry_number)
_RUN = Typed(shown_as=N_("N[-M]"), takes=run_of_entries)

# There is nothing to ask for, so the form has no field.
declares_no_field("redo")


def _extent(reader: Reader) -> None:
    """Take how far `undo` goes: `scene`, `session`, or a number of lines."""
    if not reader.keyword("scene", "session"):
        reader.number(_("a number of lines"), 1)


def _which_entry(kind: Typed) -> Field:
    return Field("entry", _("Which entry?"), kind, note=_("`log` shows the numbers."))


@declares("undo")
def undo(voice: Voice, draft: Draft) -> Iterator[Field]:
    usual = ("2", "3", voice.spelled("scene"), voice.spelled("session"))
    extent = Typed(shown_as=N_("COUNT|scene|session"), takes=_extent, usual=lambda: usual)
    yield Field("extent", _("How many lines?"), extent, need="optional")


@declares("restore")
def restore(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field(
        "entry", _("Which entry?"), Typed(shown_as=N_("N"), takes=story_name), need="optional"
    )


@declares("fix")
def fix(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _which_entry(_ENTRY)
    yield Field("line", _("Which line goes there?"), AnotherLine())


@declares("insert")
def insert(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("entry", _("After which entry?"), _ENTRY, note=_("`log` shows the numbers."))
    yield Field("line", _("Which line goes there?"), AnotherLine())


@declares("drop")
def drop(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _which_entry(_RUN)


@declares("keep")
def keep(voice: Voice, draft: Draft) -> Iterator[Field]:
    """The entries that a correction flagged are offered. If there is only one, it is suggested."""
    flagged = tuple(map(str, voice.state.flagged))
    only = flagged if len(flagged) == 1 else ()
    kind = Typed(shown_as=_RUN.shown_as, takes=run_of_entries, usual=lambda: flagged)
    yield Field("entry", _("Which entry?"), kind, suggested=only)


@declares("reveal")
def reveal(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield _which_entry(_ENTRY)
