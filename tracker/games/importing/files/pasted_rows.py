"""Reading a random table that is pasted from a book, with only spaces between its columns.

    d4 Find
    1-2 A rope
    3-4 Salt

A *range* such as `1-2` is the totals of the dice that give a row. The hard part is that a number
may instead be a count, as in `3 wolves`. Where we can't tell, the GM is asked to say.

The result is a `RowSplit`: the rows, and any refusal, which the caller raises only if it chooses
this reading. `RowSplit([], None)` means that the text is no table of this kind.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from replay.spelling import TYPOGRAPHY
from tracker import limits
from tracker.games.importing.files.csv_rows import RowSplit
from tracker.games.importing.files.range_columns import has_no_range
from tracker.games.importing.files.table_rows import (
    MOST_ROWS_ABOVE,
    RANGE,
    FileRow,
    Formula,
    Totals,
    count_ranged,
    formula_in,
    in_row,
    range_in,
)
from tracker.i18n import N_, _
from tracker.language.reader import short
from tracker.refusal import Refusal

# A range, perhaps a sign, then a text: `1 A rope`, `2-3. Salt` or `4 - Flint`.
_ROW = re.compile(
    rf" *(?P<range>{RANGE})(?:(?P<sign>[.):]| -+)(?: +|(?![0-9]))| +|$)(?P<text>.*)", re.I
)
_HEADING = re.compile(r"(?P<die>\S*d[0-9%]\S*) *(?P<title>.*)", re.IGNORECASE)  # `d4 Find`
_CELLS_OF_TWO_HALVES = 4  # a range and a text, twice


class _Pasted(NamedTuple):
    """A text's lines, each split into a range and a text if it begins with a number."""

    rows: list[FileRow]
    heading: FileRow | None  # the one that gives the die, split into that and a title
    are_plainly_ranges: bool  # every number is written as in `3.`, `3-4` or `3 Wolves`


class _Ranged(NamedTuple):
    """A row that begins with a range, and that range once read."""

    row: FileRow
    span: Totals


def pasted_rows(file: str, text: str) -> RowSplit:
    """Split each line into a range and a text. There are no rows if the numbers are counts."""
    pasted = _split_lines(text)
    ranged = []
    for row in pasted.rows:
        if span := range_in(row.cells[0]):
            ranged.append(_Ranged(row, span))
    if pasted.heading:
        return _under_a_die(file, pasted, pasted.heading, ranged)
    return _with_no_die(file, pasted, ranged)


def _with_no_die(file: str, pasted: _Pasted, ranged: list[_Ranged]) -> RowSplit:
    """Read lines that have no die above them. They are a table only if their numbers count on.

    `1 Rope` and `2 Salt` are a table. `1 wolf` and `2 bears` could be counts, so the GM is asked.
    """
    rows = pasted.rows
    if len(ranged) < 2 or _first_break(ranged):
        return RowSplit([], None)
    next_total = ranged[-1].span.high + 1
    if _parted_in_halves([each.row for each in ranged], next_total):
        expected = _("a die on the first line, as these rows could be two halves side by side")
        return RowSplit(rows, in_row(file, "", rows[0].number, expected))
    has_other_lines = len(rows) - len(ranged) > 1  # more than a title
    has_a_wide_range = any(each.span.low != each.span.high for each in ranged)
    if pasted.are_plainly_ranges or has_other_lines or has_a_wide_range:
        return RowSplit(rows, None)
    message = N_("a die on the first line, such as d{n}, as these numbers could be counts")
    return RowSplit(rows, in_row(file, "", rows[0].number, _(message, n=len(ranged))))


def _under_a_die(file: str, pasted: _Pasted, heading: FileRow, ranged: list[_Ranged]) -> RowSplit:
    """Read the lines under a heading such as `d4 Find`, as one table or as two halves of one."""
    rows = pasted.rows
    body = rows[rows.index(heading) + 1 :]
    die, title = heading.cells
    formula = formula_in(die)
    assert formula  # or else it would not be the heading
    first_break = _first_break(ranged)

    goes_on_beside = _goes_on_beside(formula, ranged)
    if goes_on_beside and not first_break:
        # `1 Rope 3 Salt` and `2 Oil 4 Flint` are parted, if the second half ends on the d4's 4.
        halves = _parted_in_halves(body, ranged[-1].span.high + 1)
        if halves and _last_total(halves) == formula.highest:
            first_title = title.partition(die)[0].strip()  # of `Find d4 Find`
            return RowSplit([FileRow(heading.number, [die, first_title]), *halves], None)
    has_the_die_twice = die in title.split()  # as `d4 Find d4 Find` has
    if goes_on_beside or has_the_die_twice:  # there seem to be two halves, which we can't part
        expected = _("one table, not two halves side by side")
        return RowSplit(rows, in_row(file, "", heading.number, expected))

    may_be_a_list = formula.dice == (len(body),) and not title  # `d6` alone, above six lines
    if may_be_a_list and _numbers_are_counts(pasted, body[0], ranged):
        return RowSplit([], None)
    if first_break:
        return RowSplit(rows, _out_of_order(file, *first_break))
    return RowSplit(rows, None)


def _first_break(ranged: list[_Ranged]) -> tuple[_Ranged, _Ranged] | None:
    """Find the first two rows of which the second does not count on from the first."""
    for above, below in pairwise(ranged):
        if not _follows(above.span, below.span):
            return above, below
    return None


def _follows(above: Totals, below: Totals) -> bool:
    """Does `below` count on from `above`? A d10's last row may be 0, and a d66 goes 16, 21."""
    if below.low in (above.high + 1, 0):
        return True
    ends_a_ten_of_a_d66 = above.high > 10 and above.high % 10 == 6
    return ends_a_ten_of_a_d66 and below.low > above.high


def _out_of_order(file: str, above: _Ranged, below: _Ranged) -> Refusal:
    expected = _("{n}, not “{typed}”", n=above.span.high + 1, typed=short(below.row.cells[0]))
    way_out = _("Give each row one line, and put a full stop after its number: “2. 3 bears”.")
    return in_row(file, "", below.row.number, expected, way_out)


def _numbers_are_counts(pasted: _Pasted, first_row: FileRow, ranged: list[_Ranged]) -> bool:
    """Are the lines' numbers counts, as in `3 wolves`, rather than ranges?

    They are if the first is not 0 or 1, or if they are out of order and written as counts would be.
    """
    first_span = range_in(first_row.cells[0])
    if first_span is None or first_span.low not in (0, 1):
        return True
    return _first_break(ranged) is not None and not pasted.are_plainly_ranges


def _goes_on_beside(formula: Formula, ranged: list[_Ranged]) -> bool:
    """Does the table seem to go on in a second half, to the right of the first?

    It does if the ranges stop short of the die's highest total, and the next total is inside the
    first row's text. On a d6 whose rows stop at 3, `1 Angry 4 Happy` holds row 4.
    """
    if not ranged:
        return False
    last_total = ranged[-1].span.high
    if last_total >= sum(formula.dice):
        return False
    first_text = ranged[0].row.cells[-1]
    return _range_within_a_text(last_total + 1).search(first_text) is not None


def _split_lines(text: str) -> _Pasted:
    rows: list[FileRow] = []
    heading = None
    are_plainly_ranges = True
    for number, line in islice(_filled_lines(text), limits.TABLE_ROWS + MOST_ROWS_ABOVE + 1):
        if line.startswith('"') and line.endswith('"'):  # as a spreadsheet quotes a cell
            line = line[1:-1].replace('""', '"')
        if found := _ROW.fullmatch(line.translate(TYPOGRAPHY).replace("\t", " ")):
            rows.append(FileRow(number, [found["range"], line[found.start("text") :]]))
            if _could_be_a_count(found):
                are_plainly_ranges = False
        elif new_heading := _as_a_heading(number, line, rows):
            heading = new_heading
            rows.append(heading)
        else:
            rows.append(FileRow(number, [line]))
    return _Pasted(rows, heading, are_plainly_ranges)


def _could_be_a_count(row: re.Match[str]) -> bool:
    """Is it a lone number, then a word in lower case? `3 wolves` is, but `3. wolves` is not."""
    is_a_lone_number = not row["sign"] and not row["high"]  # `high` is the 4 of `3-4`
    return is_a_lone_number and row["text"][:1].islower()


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number."""
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            yield number, line.strip()


def _as_a_heading(number: int, line: str, above: list[FileRow]) -> FileRow | None:
    """Split a line such as `d4 Find`, if it is near the top and comes before any range."""
    if len(above) >= MOST_ROWS_ABOVE:
        return None
    found = _HEADING.fullmatch(line[: limits.NAME_LENGTH])
    if found and formula_in(found["die"]) and not count_ranged(above):
        return FileRow(number, [found["die"], found["title"]])
    return None


def _parted_in_halves(body: list[FileRow], next_total: int) -> list[FileRow]:
    """Part each row into four cells, if a second half plainly counts on from `next_total`.

    From 3, `1 Rope 3 Salt` and `2 Oil 4 Flint` are parted at the 3 and the 4. There are no rows if
    a text lacks the number that comes next or has it twice, or if only one row can be parted.
    """
    halves = []
    for row in body:
        text = row.cells[-1]
        matches = list(_range_within_a_text(next_total).finditer(text))
        if not matches and row is body[-1]:  # the second half may be a row shorter
            halves.append(row)
            continue
        if len(matches) != 1 or len(row.cells) != 2:
            return []
        found = matches[0]
        span = range_in(found["range"])
        if not span:
            return []
        left, right = text[: found.start()], text[found.end() :]
        halves.append(FileRow(row.number, [row.cells[0], left, found["range"], right]))
        next_total = span.high + 1
    parted = [row for row in halves if len(row.cells) == _CELLS_OF_TWO_HALVES]
    return halves if len(parted) > 1 else []


def _last_total(halves: list[FileRow]) -> int:
    """Return the highest total in the second half."""
    spans = [range_in(row.cells[2]) for row in halves if len(row.cells) == _CELLS_OF_TWO_HALVES]
    return max(span.high for span in spans if span)


def _range_within_a_text(total: int) -> re.Pattern[str]:
    """Make the pattern of a range that begins at `total`, between words: ` 4 ` or ` 04-06. `."""
    return re.compile(rf"(?<=\S)\s+(?P<range>0?{total}(?:[-–][0-9]+)?)[.):]?\s+(?=\S)")


def spaced_columns(text: str) -> list[FileRow]:
    """Part lines such as `Giant apes 1-3 4` into a text and its numbers, if all end in some.

    The first line may be a heading. It is parted only if it has one word for each column.
    """
    lines = islice(_filled_lines(text), limits.TABLE_ROWS + 1)
    by_words = [FileRow(number, line.split()) for number, line in lines]
    if len(by_words) < 2:
        return []
    first, *others = by_words
    columns = min(_count_last_numbers(row.cells) for row in others)
    if columns == 0:
        return []
    rows = [
        FileRow(number, [" ".join(words[:-columns]), *words[-columns:]])
        for number, words in by_words
    ]
    is_a_heading = _count_last_numbers(first.cells) < columns
    # The column of texts may have a heading of its own, or none.
    has_a_word_for_each_column = len(first.cells) in (columns, columns + 1)
    if is_a_heading and not has_a_word_for_each_column:
        rows[0] = FileRow(first.number, [" ".join(first.cells)])
    return rows


def _count_last_numbers(words: list[str]) -> int:
    """Count the ranges and dashes that end a line, after at least one other word."""
    count = 0
    for word in reversed(words[1:]):
        if count == limits.TABLE_COLUMNS or not (range_in(word) or has_no_range(word)):
            break
        count += 1
    return count
