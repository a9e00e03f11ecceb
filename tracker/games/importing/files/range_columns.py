"""Reading a table that has a column of ranges for each terrain, season or level.

    Beast   Beach   Jungle
    Apes    1-3     1
    Boars   4-6     2-8

Each such column has a die of its own, so it becomes a table: `beasts Beach` and `beasts Jungle`.

`bare` drops case and accents.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.cells import cell_text
from tracker.games.importing.files.keys import mistake
from tracker.games.importing.files.table_rows import (
    FileRow,
    Formula,
    Totals,
    cell_at,
    could_be_a_die,
    formula_in,
    names_a_roll,
    range_in,
)
from tracker.games.importing.files.whole_table import table_of
from tracker.games.importing.rules import Import
from tracker.i18n import _

SMALLEST_DIE = 4
_NO_RANGE = re.compile(r"-*|n/a|x")  # a cell that says “not in this column”
# `d20`, `(2d6)` or `[d8+d12]`.
_DIE_IN_A_TITLE = re.compile(r"[(\[]?(?<!\w)[0-9]*d[0-9%][0-9d+-]*[)\]]?", re.IGNORECASE)


class RangeColumn(NamedTuple):
    """One column of ranges, with all that is needed to make a table of it."""

    title: str  # its heading, less any die
    formula: Formula | None
    rows: list[FileRow]  # each is a range and a text
    spans: list[Totals]  # those ranges, once read


def has_no_range(cell: str) -> bool:
    """Is it empty, or a dash that says the same?"""
    return _NO_RANGE.fullmatch(bare(cell)) is not None


def range_columns(heading: list[str], body: Sequence[FileRow]) -> list[RangeColumn]:
    """Return a table's columns of ranges, or none if it is not laid out so.

    All its columns must be ranges but one of texts, which is the first or the last.
    """
    width = max(_filled_width(cells) for cells in (heading, *(row.cells for row in body)))
    if not 1 < width <= limits.TABLE_COLUMNS or width * len(body) > limits.TABLE_CELLS:
        return []
    text_column = _text_column(heading, body, width)
    if text_column is None:
        return []
    columns = []
    for at in range(width):
        if at == text_column:
            continue
        column = _column(heading, body, at, text_column)
        if not column:
            return []
        columns.append(column)
    texts_come_last = text_column > 0
    if texts_come_last and not all(map(_has_a_die_or_a_wide_range, columns)):
        return []  # in rows such as `1-3, 2, Wolves`, only 1-3 is rolled: the 2 is part of the text
    return columns if _are_rolled_on(columns, second_heading=cell_at(heading, 1)) else []


def _filled_width(cells: list[str]) -> int:
    """Count a row's cells, up to the last that is not empty."""
    return max((count for count, cell in enumerate(cells, 1) if cell), default=0)


def _text_column(heading: list[str], body: Sequence[FileRow], width: int) -> int | None:
    """Say where the texts are: first, or else last. An ordinary table gives None."""
    first_cells = [row.cells[0] for row in body]
    if not all(has_no_range(cell) or range_in(cell) for cell in first_cells):  # one is a text
        return 0
    if width > 2 and _title(heading[0]):  # ranges under a title such as Beach, not under `d6`
        return width - 1
    return None


def _column(
    heading: list[str], body: Sequence[FileRow], at: int, text_column: int
) -> RangeColumn | None:
    """Read column `at`, if it holds only ranges and blanks, and a die could give those ranges."""
    rows = []
    spans = []
    for number, cells in body:
        cell = cell_at(cells, at)
        if span := range_in(cell):
            rows.append(FileRow(number, [cell, cell_at(cells, text_column)]))
            spans.append(span)
        elif not has_no_range(cell):
            return None
    own_heading = cell_at(heading, at)
    formula = _die_in(own_heading) or _die_in(cell_at(heading, text_column))
    if not spans or not (formula or could_be_a_die(spans)):
        return None
    return RangeColumn(_title(own_heading), formula, rows, spans)


def _die_in(heading: str) -> Formula | None:
    found = _DIE_IN_A_TITLE.search(heading[: limits.NAME_LENGTH])
    return formula_in(found[0]) if found else None


def _title(heading: str) -> str:
    """Return a heading less its die: `Jungle (d20)` gives Jungle. `Roll` and `d20` give nothing."""
    title = " ".join(_DIE_IN_A_TITLE.sub("", heading[: limits.NAME_LENGTH]).split())
    return "" if names_a_roll(title) or formula_in(heading) else title


def _has_a_die_or_a_wide_range(column: RangeColumn) -> bool:
    """Does it name a die, or hold a range of more than one number?"""
    return bool(column.formula) or any(low < high for low, high in column.spans)


def _are_rolled_on(columns: list[RangeColumn], second_heading: str) -> bool:
    """Are these columns meant to be rolled on?

    A die or a range such as `1-3` settles it. Single numbers could be a party's levels. They count
    if their only column is headed `Roll`, or if each of several columns has enough for a d4.
    """
    if any(map(_has_a_die_or_a_wide_range, columns)):
        return True
    if len(columns) == 1:
        return names_a_roll(second_heading)
    return all(len(column.spans) >= SMALLEST_DIE for column in columns)


def table_for_each(
    file: str,
    name: str,
    columns: list[RangeColumn],
    body: Sequence[FileRow],
    plain: Callable[[str], str] = cell_text,
) -> Import:
    """Make a table of each column, and say if a row is in none of them."""
    titles = {bare(column.title) for column in columns}
    if len(columns) > 1 and ("" in titles or len(titles) < len(columns)):
        raise mistake(file, name, _("a heading of its own above each column of ranges"))
    tables = []
    for column in columns:
        title = plain(column.title)[: limits.NAME_LENGTH // 2]
        room_for_the_name = limits.NAME_LENGTH - len(title) - 1
        whole_name = f"{name[:room_for_the_name]} {title}".strip()
        tables.append(
            table_of(file, whole_name, column.formula, columns=[], rows=column.rows, plain=plain)
        )
    used = {row.number for column in columns for row in column.rows}
    left_out = ("rows",) if len(used) < len(body) else ()
    return Import(tables=tuple(tables), left_out=left_out)
