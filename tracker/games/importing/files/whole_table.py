"""The last step of every reader of random tables: checking a file's rows, and making the table.

Each row begins with a range such as `2-4`. Once it is read, that is called its *span*.
"""

import re
from collections.abc import Callable, Sequence

from events.tables import RandomTable, TableRow
from tracker import limits
from tracker.games.importing.files.cells import UnreadPointer, cell_text
from tracker.games.importing.files.keys import mistake
from tracker.games.importing.files.table_rows import (
    OPEN,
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
    """Make a table of rows whose first cell is a range. A row with nothing else keeps its chance.

    With no `formula`, the dice are guessed from the ranges. `columns` are the headings of the
    texts, and `plain` takes the markup out of a cell.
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
    if not any(span.low <= formula.highest and span.high >= formula.lowest for span in spans):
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
    """Read a row's range. One that even the largest modifier can't reach is refused."""
    span = range_in(row.cells[0])
    if not span or (formula and span.low > formula.highest + limits.SIDES):
        raise no_range(file, name, row)
    if not formula and OPEN in (abs(span.low), abs(span.high)):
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
    """Return the table's dice and spans, guessing the dice if need be, and reading any 0."""
    lowest = min(span.low for span in spans)
    highest = max(span.high for span in spans)
    if not formula:
        sides = highest + 1
    elif len(formula.dice) == 1 and not formula.bonus:
        sides = formula.dice[0]
    else:
        return formula, spans
    has_a_zero_face = lowest == 0 and highest < sides and sides in _DICE_WITH_A_ZERO
    if not has_a_zero_face:
        return formula or likely_dice(lowest, highest), spans
    return _with_zero_as_a_face(sides, spans)


def _with_zero_as_a_face(sides: int, spans: list[Totals]) -> tuple[Formula, list[Totals]]:
    """Return the die and spans of a d10 or a d100 table that has a 0.

    A later row of 0 is the highest face. If the table begins at 0 instead, the die counts from 0
    to 9, which is d10−1.
    """
    zero = Totals(0, 0)
    if spans[0].low == 0 or zero not in spans:
        return Formula((sides,), bonus=-1), spans
    top = Totals(sides, sides)
    return Formula((sides,), bonus=0), [top if span == zero else span for span in spans]


def _as_digits(dice: tuple[int, ...], spans: list[Totals]) -> tuple[int, ...]:
    """Return two d6 for a d66, and so on, if its ranges hold only such digits. Or else nothing."""
    if len(dice) > 1 or dice[0] not in _DIGIT_DICE:
        return ()
    digit_dice = tuple(int(digit) for digit in str(dice[0]))
    possible = re.compile("".join(f"[1-{sides}]" for sides in digit_dice))
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    if all(possible.fullmatch(str(end)) for end in ends):
        return digit_dice
    return ()
