"""Commands that take back or change what was played.

An entry is a line of play, known by its number.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, and `tried` has words that only get a hint. A
`Reader` is a cursor on the line: `at` is its position, `takes` moves past a match, `filler` skips
one of some little words, and `expect` says what Tab offers. `showing(f)` answers by calling `f`,
and changes nothing.
"""

import re
from contextlib import suppress

from attrs import frozen

from events.ids import EntryId
from tracker import words
from tracker.features.past.wording import show_stories_left
from tracker.i18n import N_, _
from tracker.language import marks
from tracker.language.actions import Action, HoldsALine, showing
from tracker.language.dispatch import read_line
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.language.terms import entry_number
from tracker.refusal import Refusal
from tracker.views.panels import Item, item_ahead

_DASH = re.compile("-")


@frozen
class HeadMove(Action):
    """`undo`, `redo` or `restore`: it acts on the latest lines, whoever typed them."""


@frozen
class Undo(HeadMove):
    extent: int | str  # a number of lines, "scene" or "session"


@frozen
class Redo(HeadMove):
    pass


@frozen
class Restore(HeadMove):
    entry: EntryId
    later: int  # lines typed since that entry


@frozen
class Rewrite(HoldsALine):
    """`fix` or `insert`. The new line is read later, in the state that it will meet."""

    inserts: bool
    entry: EntryId


@frozen
class Drop(Action):
    """Remove the entries from `first` to `last`."""

    first: EntryId
    last: EntryId


@frozen
class Keep(Action):
    """Accept as played the flagged entries from `first` to `last`."""

    first: EntryId
    last: EntryId


@frozen
class Reveal(Action):
    entry: EntryId


def story_name(reader: Reader) -> tuple[EntryId, int]:
    """Read the name of a past version of the story, and return its two numbers.

    `8` is the story just after entry 8, and gives (8, 0). `8+2` is the story two typed lines after
    that, such as corrections, and gives (8, 2).
    """
    entry = entry_number(reader)
    later = reader.number(_("a number of lines")) if reader.at_signed else 0
    return entry, later


def _rewrite(reader: Reader, inserts: bool) -> Rewrite:
    """Read the `4 wait 2h` of `fix 4 wait 2h`. The new line is kept as text."""
    if reader.rewriting:
        raise reader.refuse(_("A correction holds a line of play, not another correction."))
    entry = entry_number(reader)
    reader.drop_colon()
    typed = reader.text[reader.at :]
    inner = Reader(typed, reader.state)
    inner.rewriting = True
    with suppress(Refusal):
        read_line(inner)  # only for what it expects, which feeds completion
    reader.expecting += inner.expecting
    return Rewrite(reader.rest(_("the new line")), inserts, entry)


def run_of_entries(reader: Reader) -> tuple[EntryId, EntryId]:
    """Read `4`, `4-6` or `4 to 6`, and return the first entry and the last."""
    first = entry_number(reader)
    if reader.takes(_DASH) or reader.filler("to a"):
        return first, entry_number(reader)
    return first, first


@command(
    names="undo annule",
    section="past",
    summary=N_("Take back the last line, several, or all since the scene or session began."),
    example=N_("undo"),
    label=N_("Undo"),
    tried="revenir arriere oops oups cancel last derniere",
)
def undo(reader: Reader) -> Undo:
    reader.filler("the la")
    if frame := reader.keyword("scene", "session"):
        return Undo(frame)
    if reader.done:
        return Undo(1)
    return Undo(reader.number(_("a number of lines"), lowest=1))


@command(
    names="redo rétablit rétablis",
    section="past",
    summary=N_("Bring back what `undo` took."),
    also="rétablir",
    ends_with="nothing",
    label=N_("Redo"),
)
def redo(reader: Reader) -> Redo:
    return Redo()


@command(
    names="restore restaure",
    section="past",
    summary=N_(
        "Bring back the story as it stood just after entry N. Alone, list those that were left."
    ),
    example=N_("restore 4"),
    infinitive="Restaurer",
)
def restore(reader: Reader) -> Action:
    if reader.done:
        return showing(show_stories_left)
    return Restore(*story_name(reader))


@command(
    names="fix corrige",
    section="past",
    summary=N_("Replace entry N, and keep what came after. No die is rolled again."),
    example=N_("fix 4 wait 2h"),
    tried="edit change correct modifie mend actually mistake erreur",
    ends_with="line",
    label=N_("Fix"),
)
def fix(reader: Reader) -> Rewrite:
    return _rewrite(reader, inserts=False)


@command(
    names="insert insère",
    section="past",
    summary=N_("Add a forgotten line just after entry N."),
    example=N_("insert 4 eat all"),
    ends_with="line",
    label=N_("Insert after"),
)
def insert(reader: Reader) -> Rewrite:
    return _rewrite(reader, inserts=True)


@command(
    names="drop supprime",
    section="past",
    summary=N_("Remove an entry, or all from N to M, and keep what came after."),
    example=N_("drop 4"),
    tried="delete remove erase efface",
    label=N_("Drop"),
)
def drop(reader: Reader) -> Drop:
    return Drop(*run_of_entries(reader))


@command(
    names="keep garde",
    section="past",
    summary=N_("Accept an entry that a correction flagged, or all from N to M, as played."),
    example=N_("keep 7"),
    label=N_("Keep as played"),
)
def keep(reader: Reader) -> Keep:
    reader.expect(lambda: map(str, reader.state.flagged))
    return Keep(*run_of_entries(reader))


@command(
    names="reveal révèle",
    section="past",
    summary=N_("Show the players a secret entry, and what followed from it."),
    example=N_("reveal 5"),
    label=N_("Reveal"),
)
def reveal(reader: Reader) -> Reveal:
    """Read `reveal 5`, or the name of something that can be revealed, such as a clock."""
    if not (reader.at_number or reader.done) and (found := item_ahead(reader)):
        _panel, item = found
        return Reveal(_entry_that_reveals(reader, item))
    return Reveal(entry_number(reader))


def _entry_that_reveals(reader: Reader, item: Item) -> EntryId:
    """The entry that the Reveal button of this item, such as a clock, names. With none, refuse."""
    buttons = [act for act in item.acts if act.draft.command == "reveal"]
    if not buttons and item.secret:
        raise reader.wanted(_("an entry's number"), _("`log` shows the numbers."))
    if not buttons:
        raise Refusal(_("The players already see “{name}”.", name=item.key), reader.form)
    entry = buttons[0].draft.one("entry")
    # Did the GM write a warning such as `GM only` in its text? The `[secret]` that a panel puts
    # before every secret item would look like one, so it is removed first.
    text = item.detail.removeprefix(words.marked("", secret=True))
    if marks.is_in(text):
        message = _("Its text is marked as a secret, and the players would read it.")
        raise Refusal(message, _("Fix entry {n} first, or type `reveal {n}`.", n=entry))
    return EntryId(int(entry))
