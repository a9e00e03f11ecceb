"""Reading a table as a spreadsheet saves it, whatever its delimiter and headings."""

import csv
import io
import re
from itertools import accumulate
from pathlib import Path

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.csv_lists import list_table
from tracker.games.importing.files.pasted_rows import pasted_rows
from tracker.games.importing.files.table_rows import (
    ABOVE,
    RANGE,
    FileRow,
    count_ranged,
    formula_in,
    has_a_range,
    has_dice,
    in_row,
    no_range,
    range_in,
    table_of,
    too_many_rows,
    unfolded,
)
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal

_END = "\x00end"  # a last line, which a quote that is never closed takes in
_ENDS = (("min", "max"), ("from", "to"), ("low", "high"), ("de", "a"))
_WEIGHTS = ("weight", "poids", "chance", "chances", "probability", "probabilite", "%")


def csv_table(file: str, text: str) -> RandomTable:
    """A range and its texts on each row, under any headings; or else one text a row."""
    name, text = re.sub("[_ ]+", " ", Path(file).stem), re.sub(r"\Asep=.\r?\n", "\n", text)
    readings = {delimiter: _rows(file, text, delimiter) for delimiter in ",;\t|"}
    delimiter = max(readings, key=lambda each: _merit(readings[each][0]))
    rows, trouble = readings[delimiter]
    if count_ranged((pasted := pasted_rows(file, text))[0]) > count_ranged(rows):
        rows, trouble = pasted
    if trouble:
        raise trouble
    if len(rows) > limits.TABLE_ROWS + ABOVE:
        raise too_many_rows(file, name)
    rows = _with_ranges(file, rows)
    start = next((n for n, row in enumerate(rows) if has_a_range(row)), len(rows))
    is_headed = any(formula_in(row.cells[0]) for row in rows[:start][:ABOVE])
    if start == len(rows) > 1 and formula_in(rows[0].cells[0]) and any(rows[0].cells[1:]):
        raise no_range(file, name, rows[1])
    ranged = count_ranged(rows)
    is_seldom_ranged = 2 * ranged < len(rows) - start and not is_headed
    if start > ABOVE or not ranged or is_seldom_ranged:
        is_split = delimiter != "," and all(row.cells[1:] for row in rows)
        rows, trouble = readings[delimiter if is_split else ","]
        if trouble:
            raise trouble
        return list_table(file, name, rows)
    above = rows[:start]
    _check_are_headings(file, name, above)
    formulas = (formula_in(row.cells[0], among_words=True) for row in reversed(above))
    columns, body = unfolded(above[-1].cells if above else [""], rows[start:])
    return table_of(file, name, next(filter(None, formulas), None), columns, body)


def _check_are_headings(file: str, name: str, above: list[FileRow]) -> None:
    """A first row whose range can't be read, as when a spreadsheet made it a date, is no title."""
    is_under_the_heading = False
    for row in above:
        first, *others = row.cells
        is_a_die = formula_in(first) is not None
        is_numbered = re.match(r"[0-9]+(?![0-9]*d[0-9%])", bare(first)) and any(others)
        if is_numbered or (is_under_the_heading and not is_a_die):
            raise no_range(file, name, row)
        is_under_the_heading = is_a_die and any(others)
        if row is above[-1] and has_dice(first) and not formula_in(first, among_words=True):
            raise in_row(file, name, row.number, _("dice such as 2d6+1"))


def _merit(rows: list[FileRow]) -> tuple[int, int]:
    """Of a delimiter: the rows in which it parts a range from a text, then those that it parts."""
    parted = [row for row in rows if row.cells[1:]]
    return sum(map(has_a_range, parted)), len(parted)


def _rows(file: str, text: str, delimiter: str) -> tuple[list[FileRow], Refusal | None]:
    """With what is wrong, which matters only if this is the file's delimiter."""
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    another_row = re.compile(rf"[\r\n]{RANGE} *{re.escape(delimiter)}|{_END}")
    rows, number, trouble = list[FileRow](), 1, None
    try:
        for cells in reader:
            if cells != [_END] and any(map(another_row.search, cells)):
                trouble = trouble or in_row(file, "", number, _("a closing quote"))
            if cells != [_END] and any(map(str.strip, cells)):
                rows.append(FileRow(number, [cell.strip() for cell in cells]))
            if len(rows) > limits.TABLE_ROWS + ABOVE:
                break
            number = reader.line_num + 1
    except csv.Error:  # its own limit on a cell is far above ours
        expected = _("at most {n} characters in a cell", n=limits.LINE_LENGTH)
        trouble = in_row(file, "", number, expected)
    return _with_the_die_first(rows), trouble


def _with_the_die_first(rows: list[FileRow]) -> list[FileRow]:
    """Less any empty columns on the left."""
    margin = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    rows = [FileRow(number, cells[margin:]) for number, cells in rows]
    headings = (row.cells[: limits.TABLE_COLUMNS] for row in rows[:ABOVE] if not has_a_range(row))
    die = next((n for cells in headings for n, cell in enumerate(cells) if formula_in(cell)), 0)
    ranged = sum(bool(row.cells[die:] and range_in(row.cells[die])) for row in rows)
    if not die or 2 * ranged < len(rows):
        return rows
    return [FileRow(n, ["".join(cells[die : die + 1]), *_without(cells, die)]) for n, cells in rows]


def _without(cells: list[str], column: int) -> list[str]:
    return cells[:column] + cells[column + 1 :]


def _with_ranges(file: str, rows: list[FileRow]) -> list[FileRow]:
    """Columns headed Min and Max, or one headed Weight, become ranges."""
    for at, (number, heading) in enumerate(rows[:ABOVE]):
        named, body = [bare(cell[: limits.NAME_LENGTH]) for cell in heading], rows[at + 1 :]
        if tuple(named[:2]) in _ENDS:
            ranged = (
                FileRow(n, [" to ".join(filter(None, cells[:2])), *cells[2:]]) for n, cells in body
            )
            return [*rows[:at], FileRow(number, ["", *heading[2:]]), *ranged]
        column = next((n for n, name in enumerate(named) if name in _WEIGHTS), None)
        has_ranges = formula_in(heading[0]) or (named[2:] and 2 * count_ranged(body) > len(body))
        if column is not None and named[1:] and (column == 0 or not has_ranges):
            weights = [_weight(file, row, column) for row in body]
            ends = zip(body, weights, accumulate(weights), strict=True)
            ranged = (
                FileRow(n, [f"{end - weight + 1} to {end}", *_without(cells, column)])
                for (n, cells), weight, end in ends
            )
            return [FileRow(number, [f"d{sum(weights)}", *_without(heading, column)]), *ranged]
    return rows


def _weight(file: str, row: FileRow, column: int) -> int:
    typed = "".join(row.cells[column : column + 1])
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0+)?\s?%?", typed)):
        expected = _("a whole weight of 1 or more, not “{typed}”", typed=short(typed))
        raise in_row(file, "", row.number, expected)
    return int(found[1])
