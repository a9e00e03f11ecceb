"""Splitting a CSV file into rows, and bringing them to one shape: a range, then its texts.

A *range* is a cell such as `2-4`: the totals of the dice that give that row.

`bare` drops case and accents.
"""

import csv
import io
import re
from typing import NamedTuple

from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.table_rows import (
    MOST_ROWS_ABOVE,
    RANGE,
    FileRow,
    cell_at,
    count_ranged,
    formula_in,
    has_a_range,
    in_row,
    no_die,
    range_in,
)
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal

_END = "\x00end"  # added as a last line: if it turns up inside a cell, a quote was never closed
_MIN_AND_MAX = (("min", "max"), ("from", "to"), ("low", "high"), ("de", "a"))
_WEIGHT_HEADINGS = ("weight", "poids", "chance", "chances", "probability", "probabilite", "%")
_WEIGHT = re.compile(r"([1-9][0-9]{0,3})(?:[.,]0+)?\s?%?")  # `3`, `3.0` or `30 %`


class RowSplit(NamedTuple):
    """One way to split a file into rows."""

    rows: list[FileRow]
    trouble: Refusal | None  # what is wrong, which is raised only if this reading is chosen


def split_rows(file: str, text: str, delimiter: str) -> RowSplit:
    """Split the text at that delimiter, dropping empty rows and any empty columns on the left."""
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    # A quote that is never closed swallows the next rows into its cell. That shows as a line break
    # followed by the start of a row, such as `3-4,`, or else as `_END`.
    swallowed_row = re.compile(rf"[\r\n]{RANGE} *{re.escape(delimiter)}|{_END}")
    rows: list[FileRow] = []
    trouble = None
    number = 1  # of the file's line on which the next row begins
    try:
        for cells in reader:
            if cells != [_END]:
                if not trouble and any(map(swallowed_row.search, cells)):
                    trouble = in_row(file, "", number, _("a closing quote"))
                stripped = [cell.strip() for cell in cells]
                if any(stripped):
                    rows.append(FileRow(number, stripped))
            if len(rows) > limits.TABLE_ROWS + MOST_ROWS_ABOVE:
                break
            number = reader.line_num + 1
    except csv.Error:  # a cell is longer than the csv module allows, which is far above our limit
        expected = _("at most {n} characters in a cell", n=limits.LINE_LENGTH)
        trouble = in_row(file, "", number, expected)
    margin = min(map(_first_filled_column, rows), default=0)
    return RowSplit([FileRow(row.number, row.cells[margin:]) for row in rows], trouble)


def _first_filled_column(row: FileRow) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell)


def with_the_die_first(rows: list[FileRow]) -> list[FileRow]:
    """Move to the left a column that is headed by a die, if at least half of it is ranges."""
    column = _column_of_the_die(rows)
    ranged = sum(1 for row in rows if range_in(cell_at(row.cells, column)))
    if column == 0 or ranged < len(rows) / 2:
        return rows
    return [
        FileRow(row.number, [cell_at(row.cells, column), *_without(row.cells, column)])
        for row in rows
    ]


def _column_of_the_die(rows: list[FileRow]) -> int:
    """Find the first column that a die heads. If there is none, return 0."""
    for row in rows[:MOST_ROWS_ABOVE]:
        if has_a_range(row):
            continue
        for column, cell in enumerate(row.cells[: limits.TABLE_COLUMNS]):
            if formula_in(cell):
                return column
    return 0


def _without(cells: list[str], column: int) -> list[str]:
    return cells[:column] + cells[column + 1 :]


def is_a_weight(heading: str) -> bool:
    """Is it a word such as `Weight` or `Chance`?"""
    return bare(heading[: limits.NAME_LENGTH]) in _WEIGHT_HEADINGS


def with_ranges(file: str, rows: list[FileRow]) -> list[FileRow]:
    """Make ranges of columns headed Min and Max, or of a Weight beside one column of texts.

    Any other rows are returned as they are.
    """
    for at, heading in enumerate(rows[:MOST_ROWS_ABOVE]):  # a title may come above the headings
        body = rows[at + 1 :]
        first_two = tuple(bare(cell[: limits.NAME_LENGTH]) for cell in heading.cells[:2])
        if first_two in _MIN_AND_MAX:
            return rows[:at] + _from_min_and_max(heading, body)
        column = _column_of_weights(heading, body)
        if column is not None:
            return _from_weights(file, heading, body, column)
    return rows


def _from_min_and_max(heading: FileRow, body: list[FileRow]) -> list[FileRow]:
    """Join the first two columns: `2, 4, Rain` becomes `2 to 4, Rain`."""
    rows = [FileRow(heading.number, ["", *heading.cells[2:]])]
    for number, cells in body:
        ends = [cell for cell in cells[:2] if cell]
        rows.append(FileRow(number, [" to ".join(ends), *cells[2:]]))
    return rows


def _column_of_weights(heading: FileRow, body: list[FileRow]) -> int | None:
    """Find the column that gives each row's chance.

    If the rows begin with ranges already, a later Weight is only one of their texts.
    """
    weighted = [column for column, cell in enumerate(heading.cells) if is_a_weight(cell)]
    if not weighted or len(heading.cells) < 2:
        return None
    column = weighted[0]
    # Ranges, texts and weights would take three columns. With two, the first is the texts.
    is_mostly_ranged = len(heading.cells) > 2 and count_ranged(body) > len(body) / 2
    begins_with_ranges = formula_in(heading.cells[0]) or is_mostly_ranged
    if column > 0 and begins_with_ranges:  # `d6, Item, Weight`
        return None
    return column


def _from_weights(file: str, heading: FileRow, body: list[FileRow], column: int) -> list[FileRow]:
    """Give each row as many totals as its weight: 3 and 1 become `1 to 3` and `4 to 4`, on a d4."""
    # With more than a weight and one text, it may be a price list, where Weight is no chance.
    if any(any(row.cells[2:]) for row in (heading, *body)):
        raise no_die(file, len(body))
    rows = []
    total = 0
    for row in body:
        low = total + 1
        total += _weight(file, row, column)
        rows.append(FileRow(row.number, [f"{low} to {total}", *_without(row.cells, column)]))
    return [FileRow(heading.number, [f"d{total}", *_without(heading.cells, column)]), *rows]


def _weight(file: str, row: FileRow, column: int) -> int:
    typed = cell_at(row.cells, column)
    found = _WEIGHT.fullmatch(typed)
    if not found:
        expected = _("a whole weight of 1 or more, not “{typed}”", typed=short(typed))
        raise in_row(file, "", row.number, expected)
    return int(found[1])
