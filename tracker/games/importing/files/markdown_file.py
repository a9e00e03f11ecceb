"""Reading the random tables of a Markdown note, as Obsidian's Dice Roller plug-in would.

A row may hold a *pointer*, `dice: [[Note#^gems]]`, to draw from another table. `gems` is that
table's *block id*, which is written under it.

`bare` drops case and accents.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import attrs

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.cells import cell_text
from tracker.games.importing.files.halves import unfolded
from tracker.games.importing.files.markdown_parsing import (
    NoteTable,
    as_a_name,
    shown_lines,
    tables_in,
)
from tracker.games.importing.files.range_columns import range_columns, table_for_each
from tracker.games.importing.files.table_rows import FileRow, cell_at, formula_in, range_in
from tracker.games.importing.files.whole_table import table_of
from tracker.games.importing.rules import Import

_FIRST_OF_A_LIST = re.compile(r"[ >]*1[.)] [^|]*$")  # `1. A rope`
# `dice: [[Folder/Note#^gems]]`. The groups are the note's path and the block id.
_POINTER = re.compile(r"dice\S{0,5} ?[0-9]*\[\[([^\[\]#^]*)#?\^([^\[\]]*)\]\]")


class _Pointer(NamedTuple):
    note: str  # less its folder, and empty for the same note
    block: str


def markdown_tables(file: str, text: str) -> Import:
    """Read each table that has a die or columns of ranges, and any that their rows point to."""
    shown = list(shown_lines(file, text))
    note_name = Path(file).stem
    every_table = _rejoined([table for table in tables_in(file, shown) if table.rows])
    pointers = _pointers_in(every_table)
    own_names = _names_of_this_note(note_name, every_table, pointers)

    def key_for(note: str, block: str) -> str:
        """Return the key of a table, the same however a pointer calls this note."""
        if bare(note) in own_names:
            note = note_name
        return f"^{note}#{block}"

    keys_pointed_to = {key_for(pointer.note, pointer.block) for pointer in pointers}
    kept = []
    for table in every_table:
        is_pointed_to = key_for(note_name, table.block) in keys_pointed_to
        if not is_pointed_to:
            table.range_columns = range_columns(table.heading, table.body)
        if table.formula() or table.range_columns or is_pointed_to:
            kept.append(table)

    imported = _import_of(file, kept, note_name, key_for)
    left_out = list(imported.left_out)  # the kinds of content that the GM is told were skipped
    if len(kept) < len(every_table):
        left_out.append("tables")
    if any(_FIRST_OF_A_LIST.match(line.text) for line in shown):
        left_out.append("lists")
    return attrs.evolve(imported, left_out=tuple(left_out))


def _pointers_in(tables: list[NoteTable]) -> set[_Pointer]:
    pointers = set()
    for table in tables:
        for row in table.rows:
            for cell in row.cells:
                for path, block in _POINTER.findall(cell):
                    pointers.add(_Pointer(path.split("/")[-1], block))
    return pointers


def _names_of_this_note(
    note_name: str, tables: list[NoteTable], pointers: set[_Pointer]
) -> set[str]:
    """Return the names by which a pointer may mean this very note, in their `bare` spelling."""
    names = {"", bare(note_name)}
    names.update(bare(table.titles[0]) for table in tables if table.titles)
    notes_pointed_to = {bare(pointer.note) for pointer in pointers}
    own_blocks = {table.block for table in tables}
    if len(notes_pointed_to) == 1 and all(pointer.block in own_blocks for pointer in pointers):
        # Every pointer names one same note, and finds its block here: this file was renamed.
        names.update(notes_pointed_to)
    return names


def _import_of(
    file: str, kept: list[NoteTable], note_name: str, key_for: Callable[[str, str], str]
) -> Import:
    """Make random tables of these. One that has columns of ranges makes a table for each."""
    plain = partial(cell_text, key_for=key_for, is_plain=True)
    tables: list[RandomTable] = []
    left_out: list[str] = []
    for table, name in zip(kept, _names(kept, note_name), strict=True):
        if table.range_columns:
            by_column = table_for_each(file, name, table.range_columns, table.body, plain)
            tables += by_column.tables
            left_out += [part for part in by_column.left_out if part not in left_out]
        else:
            keys = (key_for(note_name, table.block),) if table.block else ()
            tables.append(attrs.evolve(_random_table(file, name, table, plain), keys=keys))
    return Import(tables=tuple(tables), left_out=tuple(left_out))


def _random_table(
    file: str, name: str, table: NoteTable, plain: Callable[[str], str]
) -> RandomTable:
    """Make one random table. If it has no die, each row has the same chance, as in Dice Roller."""
    formula = table.formula()
    if formula:
        columns, rows = unfolded(formula, table.heading, table.body)
    else:
        columns = table.heading
        rows = [
            FileRow(row.number, [str(total), *row.cells]) for total, row in enumerate(table.body, 1)
        ]
    return table_of(file, name, formula, columns, rows, plain=plain)


def _rejoined(found: list[NoteTable]) -> list[NoteTable]:
    """Make one table of two halves that stand one below the other."""
    tables: list[NoteTable] = []
    for table in found:
        further_rows = _second_half(tables[-1], table) if tables else []
        if further_rows:
            first_half = tables[-1]
            first_half.rows += further_rows
            first_half.block = first_half.block or table.block
        else:
            tables.append(table)
    return tables


def _second_half(first: NoteTable, second: NoteTable) -> list[FileRow]:
    """Return the rows of `second` if it is the rest of `first`, or else none.

    It is if `first` is a d20 table that stops at 10, and `second` goes on from 11.
    """
    are_in_one_section = first.titles == second.titles
    each_has_its_own_id = first.block and second.block
    if not are_in_one_section or each_has_its_own_id:
        return []
    # If `second` does not repeat the headings, its top row is a row like the others.
    rows = second.body if second.heading == first.heading else second.rows
    if not rows:
        return []
    formula = formula_in(first.heading[0].replace("`", ""), among_words=True)
    last_above = range_in(first.rows[-1].cells[0])
    first_below = range_in(rows[0].cells[0])
    if not (formula and last_above and first_below):
        return []
    counts_on = last_above.high < first_below.low <= formula.highest
    return rows if counts_on else []


def _names(tables: list[NoteTable], note_name: str) -> Iterator[str]:
    """Give each table the first of its possible names that no other table could have.

    If every one of them is shared, the table gets its title and a number, such as `Loot 2`.
    """
    possible = [_possible_names(table, note_name) for table in tables]
    claims: Counter[str] = Counter()
    for names in possible:
        claims.update({bare(name) for name in names})
    for number, names in enumerate(possible, 1):
        unique = [name for name in names if claims[bare(name)] == 1]
        yield unique[0] if unique else f"{names[0][:90]} {number}"


def _possible_names(table: NoteTable, note_name: str) -> list[str]:
    """List what a table could be called, the best first: its title, then that with more words."""
    titles = table.titles or [note_name]
    title = titles[-1]
    first_text_column = 1 if table.formula() else 0
    column = as_a_name(cell_at(table.heading, first_text_column))
    # For the title Gems, under Caves, under Loot: Gems, Caves Gems, Loot Caves Gems, and so on.
    choices = ([title], titles[-2:], titles[-3:], [title, column], [title, table.block])
    return [" ".join(parts).strip()[: limits.NAME_LENGTH] for parts in choices]
