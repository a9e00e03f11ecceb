"""The last step of every reader of random tables: checking a file's rows, and making the table.

    d6    Weather
    1-4   Sun
    5+    Rain

The *formula* is the dice to roll, here d6. Each row begins with a range: the totals that give that
row. Once read, a range is a *span*, with a `low` and a `high`. The missing end of `5+` or `≤3` is a
huge number, `NO_END` or its negative.

A cell may hold a *pointer*: markup that draws from another table. Cleaning such a cell raises
`UnreadPointer` if its number of draws is rolled, or is too high.

`mistake`, `in_row`, `no_range` and `too_many_rows` each build a refusal for the GM. `file` and
`name` (the table's) are passed down so that it can say where the mistake is.
"""

import re
from collections.abc import Callable, Sequence

from events.tables import RandomTable, TableRow
from tracker import limits
from tracker.games.importing.files.cells import UnreadPointer, cell_text
from tracker.games.importing.files.keys import mistake
from tracker.games.importing.files.table_rows import (
    NO_END,
    FileRow,
    Formula,
    Totals,
    cell_at,
    in_row,
    likely_dice,
    no_range,
    range_in,
    too_many_rows,
)
from tracker.i18n import _
from tracker.language.reader import short

# A row may begin above the dice's highest total, since a modifier can reach it. A number that is
# more than this much above is refused: it may be a date that a spreadsheet wrote as 45326.
_MOST_ABOVE_THE_DICE = limits.SIDES
_DICE_WITH_A_ZERO = (10, 100, 1_000)  # their highest face is marked 0, 00 or 000
_DIGIT_DICE = (44, 66, 88, 444, 666, 888)  # a d66 is two d6: one for the tens, one for the units


def table_of(
    file: str,
    name: str,
    formula: Formula | None,
    columns: Sequence[str],
    rows: Sequence[FileRow],
    plain: Callable[[str], str] = cell_text,
) -> RandomTable:
    """Make a random table from rows whose first cell is a range.

    With no `formula`, the dice are guessed from the ranges. `columns` are the headings of the
    texts, and `plain` takes the markup out of a cell. A row that has a range and no text is kept,
    and can be drawn like any other.
    """
    width = _checked_width(file, name, rows)
    spans = []
    texts = []
    for row in rows:
        spans.append(_span_of(file, name, formula, row))
        texts.append(_texts_of(file, name, row, width, plain))
    if not any(any(cells) for cells in texts):
        raise mistake(file, name, _("some text in its rows"))
    formula, spans = _settle_the_dice(formula, spans)
    reachable = [s for s in spans if s.low <= formula.highest and s.high >= formula.lowest]
    if not reachable:
        raise mistake(file, name, _("a row that its dice can give"))
    digit_dice = _as_digits(formula.dice, spans)
    headings = [cell_at(columns, column)[: limits.NAME_LENGTH] for column in range(width)]
    return RandomTable(
        name=name[: limits.NAME_LENGTH],
        dice=digit_dice or formula.dice,
        bonus=formula.bonus,
        as_digits=bool(digit_dice),
        columns=_plain_headings(file, name, headings, plain),
        rows=tuple(
            TableRow(span.low, span.high, cells) for span, cells in zip(spans, texts, strict=True)
        ),
    )


def _checked_width(file: str, name: str, rows: Sequence[FileRow]) -> int:
    """Count the columns of text. Every limit on size is checked here, before any work is done."""
    if not 0 < len(rows) <= limits.TABLE_ROWS:
        raise too_many_rows(file, name)
    width = 1
    for number, cells in rows:
        filled_columns = [column for column, cell in enumerate(cells) if cell.strip()]
        width = max([width, *filled_columns])  # column 0 is the range, which does not count
        if width > limits.TABLE_COLUMNS:
            raise in_row(file, name, number, _("at most {n} columns", n=limits.TABLE_COLUMNS))
        if max(map(len, cells)) > limits.LINE_LENGTH:
            expected = _("at most {n} characters in a cell", n=limits.LINE_LENGTH)
            raise in_row(file, name, number, expected)
    if width * len(rows) > limits.TABLE_CELLS:
        raise mistake(file, name, _("at most {n} cells", n=limits.TABLE_CELLS))
    return width


def _span_of(file: str, name: str, formula: Formula | None, row: FileRow) -> Totals:
    """Read a row's range, or refuse the row."""
    span = range_in(row.cells[0])
    if not span:
        raise no_range(file, name, row)
    if formula and span.low > formula.highest + _MOST_ABOVE_THE_DICE:
        raise no_range(file, name, row)
    has_no_end = NO_END in (abs(span.low), abs(span.high))
    if has_no_end and not formula:  # the dice can't be guessed from `5+`
        raise in_row(file, name, row.number, _("a die in the heading, as this range has no end"))
    return span


def _plain_headings(
    file: str, name: str, headings: list[str], plain: Callable[[str], str]
) -> tuple[str, ...]:
    try:
        return tuple(plain(heading) for heading in headings)
    except UnreadPointer as pointer:
        raise mistake(file, name, _fixed_draws_expected(pointer)) from None


def _fixed_draws_expected(pointer: UnreadPointer) -> str:
    return _("a fixed number of draws, up to 10, not “{typed}”", typed=short(str(pointer)))


def _texts_of(
    file: str, name: str, row: FileRow, width: int, plain: Callable[[str], str]
) -> tuple[str, ...]:
    """Return the `width` cells that follow a row's range, as plain text."""
    try:
        texts = [plain(cell) for cell in row.cells[1 : width + 1]]
    except UnreadPointer as pointer:
        raise in_row(file, name, row.number, _fixed_draws_expected(pointer)) from None
    while len(texts) < width:
        texts.append("")
    return tuple(texts)


def _settle_the_dice(formula: Formula | None, spans: list[Totals]) -> tuple[Formula, list[Totals]]:
    """Return the table's dice, guessed if the file names none, and its spans as those dice count.

    The spans change only if a row of 0 turns out to mean the 10 of a d10, or the like.
    """
    if formula and (len(formula.dice) != 1 or formula.bonus):
        return formula, spans  # a total of 0 can be a face only on a single die, with no bonus
    lowest = min(span.low for span in spans)
    highest = max(span.high for span in spans)
    # With no die named, rows from 0 to 9 would be those of a d10.
    sides = formula.dice[0] if formula else highest + 1
    has_a_zero_face = lowest == 0 and highest < sides and sides in _DICE_WITH_A_ZERO
    if has_a_zero_face:
        return _with_zero_as_a_face(sides, spans)
    return formula or likely_dice(lowest, highest), spans


def _with_zero_as_a_face(sides: int, spans: list[Totals]) -> tuple[Formula, list[Totals]]:
    """Return the die and the spans of a d10 or a d100 table that has a 0.

    In rows that go 1, 2 … 9, 0, the 0 is the highest face, and becomes 10. In rows that go
    0, 1 … 9, it really is zero, so the die is d10−1.
    """
    zero = Totals(0, 0)
    begins_at_zero = spans[0].low == 0
    zero_is_in_a_wider_range = zero not in spans  # such as `0-2`
    if begins_at_zero or zero_is_in_a_wider_range:
        return Formula((sides,), bonus=-1), spans
    top = Totals(sides, sides)
    return Formula((sides,), bonus=0), [top if span == zero else span for span in spans]


def _as_digits(dice: tuple[int, ...], spans: list[Totals]) -> tuple[int, ...]:
    """Return (6, 6) if a table's d66 is really two d6 read as digits, and so on; or else ().

    That is so if two d6 can show both ends of every range: `11-16` fits, but `1-10` does not.
    """
    if len(dice) > 1 or dice[0] not in _DIGIT_DICE:
        return ()
    digit_dice = tuple(int(digit) for digit in str(dice[0]))
    possible = re.compile("".join(f"[1-{sides}]" for sides in digit_dice))  # `[1-6][1-6]`
    ends = [end for span in spans for end in span if abs(end) != NO_END]
    if all(possible.fullmatch(str(end)) for end in ends):
        return digit_dice
    return ()
