"""The form in which the GM writes a random table, or edits a simple one.

What the form holds is written to a Markdown file, which is then imported like any other. A row's
totals are those of the dice that give that row, such as `2-4`.
"""

import re
from pathlib import Path

from attrs import frozen

from events.tables import RandomTable
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.features.tables.describing import dice_text, range_text
from tracker.features.tables.rows import is_the_gms
from tracker.games.importing.files.cells import cell_text
from tracker.games.importing.files.markdown_parsing import as_a_name
from tracker.games.importing.files.table_rows import formula_in, range_in
from tracker.gm_screen.board import Board
from tracker.gm_screen.panes import Query, pane
from tracker.gm_screen.uploads import kept_upload
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.text import clean

USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d6", "3d6", "1d100")
MOST_ROWS = 200  # A longer table is edited in its own file.
BLANK_ROWS = 4  # A new table's form begins with so many.
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")  # Markdown takes each as text after a backslash.


@frozen
class WrittenRow:
    totals: str
    text: str


@frozen
class WrittenTable:
    """What the form holds."""

    name: str
    dice: str  # It is empty if each row is to have the same chance.
    rows: list[WrittenRow]
    is_secret: bool
    is_new: bool


def fits_the_form(table: RandomTable) -> bool:
    """Can the form hold all of this table? It has one column, and no links between tables."""
    if len(table.columns) != 1 or len(table.rows) > MOST_ROWS:
        return False
    # The form would lose the `keys` by which other tables link to this one. And if dice in its
    # rows are mere text (not `rows_roll`), importing it again would have them rolled.
    if table.keys or not table.rows_roll:
        return False
    # Every cell must come back unchanged when the form's file is imported.
    return all(cell_text(row.cells[0], is_plain=True) == row.cells[0] for row in table.rows)


@pane
def table_form(board: Board, asked: Query) -> str | None:
    """Draw the form for a new table or, as `table_form?name=Loot`, for one that exists."""
    blank_rows = [WrittenRow("", "") for _row in range(BLANK_ROWS)]
    written = WrittenTable("", "", blank_rows, is_secret=False, is_new=True)
    if name := asked.text("name"):
        table = board.state.tables.get(bare(name))
        if table is None or not fits_the_form(table):
            return None
        rows = [WrittenRow(range_text(row), row.cells[0]) for row in table.rows]
        is_secret = is_the_gms(table.columns[0])
        written = WrittenTable(table.name, dice_text(table), rows, is_secret, is_new=False)
    dice = list(USUAL_DICE)
    if written.dice and written.dice not in dice:
        dice.append(written.dice)
    return board.draw("table_form", table=written, dice=dice, longest=limits.NAME_LENGTH)


def kept_as_a_file(state: State, written: WrittenTable) -> Path:
    """Write the table to a file that can be imported, or refuse it and say what to change."""
    name = _on_one_line(written.name)
    if not name:
        raise Refusal(_("Give the table a name."), "")
    if as_a_name(name) != name:
        raise _would_be_misread(name)
    earlier = state.tables.get(bare(name))
    if earlier and written.is_new:
        raise Refusal(_("There is already a table called “{name}”.", name=earlier.name), "")
    rows = _rows_for_dice(written) if written.dice else _rows_of_equal_chance(written)
    if not any(row.text for row in rows):
        raise Refusal(_("Write at least one result."), "")
    dice = written.dice or f"d{len(rows)}"
    heading = _escaped(_heading(earlier, written.is_secret))
    lines = [f"# {_escaped(name)}", "", f"| {dice} | {heading} |", "|---|---|"]
    for row in rows:
        if cell_text(row.text, is_plain=True) != row.text:
            raise _would_be_misread(row.text)
        lines.append(f"| {_escaped(row.totals)} | {_escaped(row.text)} |")
    return kept_upload("table.md", "\n".join(lines).encode())


def _rows_of_equal_chance(written: WrittenTable) -> list[WrittenRow]:
    """Number the rows that have a text, from 1."""
    texts = [_on_one_line(row.text) for row in written.rows]
    filled = [text for text in texts if text]
    return [WrittenRow(str(total), text) for total, text in enumerate(filled, start=1)]


def _rows_for_dice(written: WrittenTable) -> list[WrittenRow]:
    """Check each row's totals. A row with totals and no text is kept, and gives nothing."""
    if formula_in(written.dice) is None:
        raise _would_be_misread(written.dice)
    rows = []
    for number, row in enumerate(written.rows, start=1):
        totals = _on_one_line(row.totals)
        text = _on_one_line(row.text)
        if not (totals or text):
            continue
        if range_in(totals) is None:
            raise Refusal(_("Give row {n} its number, or a range such as 2-4.", n=number), "")
        rows.append(WrittenRow(totals, text))
    return rows


def _heading(earlier: RandomTable | None, is_secret: bool) -> str:
    """Return the heading of the one column, which is what says whether the draws are secret."""
    if earlier and is_the_gms(earlier.columns[0]) == is_secret:
        return earlier.columns[0]
    return "Secret" if is_secret else ""


def _would_be_misread(text: str) -> Refusal:
    told = _("A table can't hold “{text}” as it is. Write it without its signs.", text=short(text))
    return Refusal(told, "")


def _on_one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)
