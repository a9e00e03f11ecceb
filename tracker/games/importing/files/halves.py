"""Reading a random table that is printed in halves, side by side, as one table.

    d4   Find    d4   Find
    1    Rope    3    Salt
    2    Flint   4    Net

There may be more than two “halves”. A *span* is the totals of the dice that give one row.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from tracker import limits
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


def unfolded(
    formula: Formula | None, heading: list[str], body: Sequence[FileRow]
) -> tuple[list[str], list[FileRow]]:
    """Return a table's headings of texts and its rows, with each later half put under the first.

    `1, Rope, 3, Salt` and `2, Flint, 4, Net` are four rows of one column. The first heading names
    the die, and is left out. `formula` is the table's dice, if they are known.
    """
    width = max([len(heading), *(len(row.cells) for row in body)])
    if width > 2 * limits.TABLE_COLUMNS:  # too wide to be searched for halves
        return heading[1:], list(body)
    starts = _starts(formula, heading, body, width)
    if len(starts) == 1:
        return heading[1:], list(body)
    rows = []
    for start, end in pairwise([*starts, width]):
        for number, cells in body:
            if any(cells[start:end]):
                rows.append(FileRow(number, cells[start:end]))
    return heading[1 : starts[1]], rows


def _starts(
    formula: Formula | None, heading: list[str], body: Sequence[FileRow], width: int
) -> list[int]:
    """Find the column at which each half begins: 0 and 2, for the table at the top of this file."""
    starts = [0]
    spans_so_far = _spans(body, 0)
    has_a_die = formula_in(heading[0], among_words=True) is not None

    def begins_a_half(column: int) -> bool:
        if has_a_die and cell_at(heading, column) == heading[0]:  # `d4` comes again
            return True
        # Both the half before and this one need a column of ranges and a column of text.
        has_room = starts[-1] + 1 < column < width - 1
        if not (has_room and _may_head_a_half(heading, column)):
            return False
        return _continues_the_ranges(formula, spans_so_far, body, column)

    for column in range(2, width):
        if begins_a_half(column):
            starts.append(column)
            spans_so_far += _spans(body, column)
    return starts


def _spans(body: Sequence[FileRow], column: int) -> list[Totals]:
    """Read the cells of that column that are ranges."""
    spans = [range_in(cell_at(row.cells, column)) for row in body]
    return [span for span in spans if span]


def _may_head_a_half(heading: list[str], column: int) -> bool:
    """Could that column's heading begin a half? `Price` could not.

    It could if it is blank, repeats the first heading, or is a word such as `Roll`. It also could
    if the next heading repeats the second, as `Find` does in `Low, Find, High, Find`.
    """
    title = cell_at(heading, column)
    if title in ("", heading[0]) or names_a_roll(title):
        return True
    next_title = cell_at(heading, column + 1)
    return bool(next_title) and next_title == cell_at(heading, 1)


def _continues_the_ranges(
    formula: Formula | None, earlier: list[Totals], body: Sequence[FileRow], column: int
) -> bool:
    """Does this column go on with the ranges of the earlier halves?

    It does if at least half its cells hold totals that the dice can give, and that have no row yet.
    Half is enough, so that a slip in one range is reported instead of hiding the whole half.
    """
    new = _apart_from(earlier, _spans(body, column))
    if formula:
        new = [span for span in new if span.low <= formula.highest]
    elif not could_be_a_die(earlier + new):
        return False
    filled = sum(1 for row in body if cell_at(row.cells, column))
    return bool(new) and len(new) >= filled / 2


def _apart_from(earlier: list[Totals], spans: list[Totals]) -> list[Totals]:
    """Keep the spans that begin in none of the earlier ones."""
    in_order = sorted(earlier)
    apart = []
    for span in spans:
        # Of the earlier spans that begin at or before this one, only the last could hold it.
        count_begun = bisect_right(in_order, span.low, key=lambda other: other.low)
        if count_begun == 0 or in_order[count_begun - 1].high < span.low:
            apart.append(span)
    return apart
