"""Reading a random table from a CSV or text file, whatever its delimiter and headings.

A *range* is a cell such as `2-4`: the totals of the dice that give that row. A file does not say
how it is laid out, so three layouts are tried in turn:

    1. by columns: a text, then a column of ranges for each of several dice (`range_columns.py`);
    2. by rows: a range, then its texts, in cells or as pasted from a book (`pasted_rows.py`);
    3. a plain list, whose rows all have the same chance (`csv_lists.py`).

`bare` drops case and accents.
"""

import re
from itertools import takewhile
from pathlib import Path

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.csv_lists import is_a_sheet, list_table
from tracker.games.importing.files.csv_rows import (
    RowSplit,
    is_a_weight,
    split_rows,
    with_ranges,
    with_the_die_first,
)
from tracker.games.importing.files.halves import unfolded
from tracker.games.importing.files.pasted_rows import pasted_rows, spaced_columns
from tracker.games.importing.files.range_columns import has_no_range, range_columns, table_for_each
from tracker.games.importing.files.table_rows import (
    MOST_ROWS_ABOVE,
    FileRow,
    Formula,
    Totals,
    cell_at,
    could_be_a_die,
    count_ranged,
    formula_in,
    has_a_range,
    has_dice,
    in_row,
    names_a_roll,
    no_die,
    no_range,
    range_in,
    too_many_rows,
)
from tracker.games.importing.files.whole_table import table_of
from tracker.games.importing.rules import Import
from tracker.i18n import _
from tracker.refusal import Refusal

_DELIMITERS = (",", ";", "\t", "|")
_EXCEL_HINT = re.compile(r"\Asep=.\r?\n")  # a first line such as `sep=;`
# What a spreadsheet may make of the range `2-4`: `2-Apr` or `Feb-04`.
_MADE_A_DATE = re.compile(r"[0-9]{1,2}-[^\W\d]{3,5}\.?|[^\W\d]{3,5}\.?-[0-9]{1,2}")
_BEGINS_WITH_A_NUMBER = re.compile(r"[0-9]+(?![0-9]*d[0-9%])")  # but not with dice, as `2d6` does


def csv_tables(file: str, text: str) -> Import:
    """Read the file's table, named after the file. Only the layout by columns gives several."""
    name = re.sub("[_ ]+", " ", Path(file).stem)
    text = _EXCEL_HINT.sub("\n", text)
    readings = {delimiter: split_rows(file, text, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(readings, key=lambda each: _delimiter_score(readings[each]))
    best = readings[delimiter]
    if len(best.rows) > limits.TABLE_ROWS + MOST_ROWS_ABOVE:
        raise best.trouble or too_many_rows(file, name)

    if not best.trouble and (tables := _by_columns(file, name, best.rows)):
        return tables
    if table := _by_rows(file, name, _rows_with_ranges_first(file, text, best)):
        return Import(tables=(table,))

    if _begins_with_a_die(best.rows):  # under a line such as `d6`, any lines are a list
        return _as_a_list(file, name, best, by_commas=readings[","])

    # The columns may be parted by mere spaces, as in `Giant apes 1-3 4`.
    spaced = spaced_columns(text)
    if tables := _by_columns(file, name, spaced):
        return tables
    has_spaced_columns = any(len(row.cells) > 2 for row in spaced)
    if is_a_sheet(file, text, delimiter, best.rows) or has_spaced_columns:
        raise _not_a_table(file, name, best.rows)  # it has columns, so it is no plain list either
    return _as_a_list(file, name, best, by_commas=readings[","])


def _begins_with_a_die(rows: list[FileRow]) -> bool:
    return bool(rows) and formula_in(rows[0].cells[0]) is not None


def _delimiter_score(reading: RowSplit) -> tuple[int, int]:
    """Score a delimiter by how many rows it splits into a range and a text.

    A tie goes to the delimiter that splits more rows of any kind.
    """
    parted = [row for row in with_the_die_first(reading.rows) if len(row.cells) > 1]
    return sum(map(has_a_range, parted)), len(parted)


def _rows_with_ranges_first(file: str, text: str, reading: RowSplit) -> list[FileRow]:
    """Return that reading's rows, or the text's as pasted from a book if that finds more ranges."""
    rows = with_the_die_first(reading.rows)
    trouble = reading.trouble
    pasted = pasted_rows(file, text)
    if count_ranged(pasted.rows) > count_ranged(rows):
        rows, trouble = pasted
    if trouble:
        raise trouble
    return with_ranges(file, rows)


def _as_a_list(file: str, name: str, best: RowSplit, by_commas: RowSplit) -> Import:
    """Read it as a plain list. A delimiter that does not part every row is only punctuation."""
    parts_every_row = all(len(row.cells) > 1 for row in best.rows)
    reading = best if parts_every_row else by_commas
    if reading.trouble:
        raise reading.trouble
    return Import(tables=(list_table(file, name, reading.rows),))


def _by_columns(file: str, name: str, rows: list[FileRow]) -> Import | None:
    """Read the rows as a column of ranges for each die, or return None if they are not that.

    `Beast, Beach, Jungle` above `Apes, 1-3, 1` gives a table for Beach and one for Jungle.
    """
    above = list(takewhile(lambda row: not any(map(range_in, row.cells)), rows))
    if len(above) > MOST_ROWS_ABOVE or len(above) == len(rows):
        return None
    heading, body_start = _heading_of_columns(above)
    body = rows[body_start:]
    columns = range_columns(heading, body)
    if not columns:
        return None
    # `Weather, d6` and `Weather, Weight` head ordinary tables, whose numbers merely come last.
    if len(columns) == 1 and (formula_in(cell_at(heading, 1)) or is_a_weight(columns[0].title)):
        return None
    return table_for_each(file, name, columns, body)


def _heading_of_columns(above: list[FileRow]) -> tuple[list[str], int]:
    """Find the heading among the rows above the first range, and the index of the body's first row.

    Encounters              a title
    Beast, Beach, Jungle    the heading: the last row that has words after its first cell
    Yeti, -, -              the body's first row, though this beast is in no column
    """
    for at in reversed(range(len(above))):
        cells = above[at].cells
        if not all(map(has_no_range, cells[1:])):
            return cells, at + 1
    return [""], len(above)


def _by_rows(file: str, name: str, rows: list[FileRow]) -> RandomTable | None:
    """Read rows such as `1-4, Sun`, or return None if too few of them begin with a range."""
    above = list(takewhile(lambda row: not has_a_range(row), rows))
    body = rows[len(above) :]
    if not body and len(rows) > 1 and _is_a_die_and_headings(rows[0]):
        raise no_range(file, name, rows[1])  # `d6, Weather` promises ranges, and no row has one
    if not _has_enough_ranges(above, body):
        return None
    _check_are_headings(file, name, above)
    formula = _nearest_formula(above)
    heading = above[-1].cells if above else [""]
    columns, body = unfolded(formula, heading, body)  # it may be printed in halves, side by side
    table = table_of(file, name, formula, columns, body)
    says_it_is_rolled = formula or names_a_roll(heading[0])  # by `d6`, or by a word such as `Roll`
    if not says_it_is_rolled and _are_mere_numbers(table):
        raise no_die(file, len(table.rows))
    return table


def _is_a_die_and_headings(row: FileRow) -> bool:
    """Is it a row such as `d6, Weather`?"""
    return formula_in(row.cells[0]) is not None and any(row.cells[1:])


def _has_enough_ranges(above: list[FileRow], body: list[FileRow]) -> bool:
    """Do enough rows begin with a range? Under a die one is enough. Otherwise it takes half."""
    ranged = count_ranged(body)
    if len(above) > MOST_ROWS_ABOVE or not ranged:
        return False
    return any(formula_in(row.cells[0]) for row in above) or ranged >= len(body) / 2


def _nearest_formula(above: list[FileRow]) -> Formula | None:
    """Find the dice that the titles and headings name, looking upwards from the first range."""
    for row in reversed(above):
        if formula := formula_in(row.cells[0], among_words=True):
            return formula
    return None


def _are_mere_numbers(table: RandomTable) -> bool:
    """Do its rows begin with single numbers that no die would give, such as prices?"""
    spans = [Totals(row.lowest, row.highest) for row in table.rows]
    return all(span.low == span.high for span in spans) and not could_be_a_die(spans)


def _check_are_headings(file: str, name: str, above: list[FileRow]) -> None:
    """Refuse a row above the first range that is not a title or a heading.

    It may be a first row whose range can't be read, as when a spreadsheet made it a date.
    """
    for at, row in enumerate(above):
        first, *others = row.cells
        looks_like_a_result = _BEGINS_WITH_A_NUMBER.match(bare(first)) and any(others)  # 2-Apr, Sun
        # Just under a heading such as `d6, Weather`, only a range or another die may come.
        follows_the_heading = at > 0 and _is_a_die_and_headings(above[at - 1])
        if looks_like_a_result or (follows_the_heading and not formula_in(first)):
            raise no_range(file, name, row)
    if above:
        _check_dice_are_readable(file, name, heading=above[-1])


def _check_dice_are_readable(file: str, name: str, heading: FileRow) -> None:
    """Refuse a heading whose dice we can't roll, such as `d6*10`."""
    first = heading.cells[0]
    if has_dice(first) and not formula_in(first, among_words=True):
        raise in_row(file, name, heading.number, _("dice such as 2d6+1"))


def _not_a_table(file: str, name: str, rows: list[FileRow]) -> Refusal:
    """Make the refusal for a sheet that fits no layout.

    It blames a range that a spreadsheet made into a date, if there is one, or else the missing die.
    """
    later_cells = [(row.number, cell) for row in rows for cell in row.cells[1:]]
    if any(range_in(cell) for _number, cell in later_cells):
        for number, cell in later_cells:
            if _MADE_A_DATE.fullmatch(cell):
                return no_range(file, name, FileRow(number, [cell]))
    return no_die(file, len(rows) - 1)
