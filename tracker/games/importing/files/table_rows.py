"""What all readers of random tables share: finding the dice in a heading, and the range in a cell.

    d6    Weather
    1-4   Sun
    5-6   Rain

Here the *formula* is d6. Each row begins with a *range*, the totals of the dice that give that row.
Once it is read, a range is a `Totals`, which the code calls a *span*. The refusals that the readers
share are here too.

`bare` drops case and accents.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.keys import mistake
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal

MOST_ROWS_ABOVE = 5  # of titles and headings, above a table's first range
NO_END = limits.NUMBER  # a huge number: `12+` is read as 12 to NO_END, and `≤3` as -NO_END to 3
LONGEST_RANGE = 200  # characters

# `d20`, `d%`, `d8+d12` or `2d6 - 1`.
_DICE = re.compile(
    r"(?<![\w+-])(?P<dice>[0-9]{0,2}d(?:[0-9]{1,5}|%)(?: ?\+ ?[0-9]{0,2}d[0-9]{1,5}){0,4})"
    r"(?: ?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,4}))?(?![\w%])"
)
_ONE_KIND_OF_DIE = re.compile(r"([0-9]*)d([0-9]+)")  # how many, and their sides
_HUNDRED_SIDES = re.compile("%|(?<=d)00$")  # `d%` and `d00` both mean d100
_ANY_DIE = re.compile(r"(?<![^\W\d])d[0-9%]")  # `d6` or `d%`, with no letter just before it
# What may stand round the dice in a heading that says nothing else, as in `Roll (1d6)`.
_ROUND_A_DIE = re.compile(r"(?:dice|die|rolls?|result|jets?|des?|resultat|lancer|[\s:()\[\]])*")
_ARITHMETIC = re.compile(r"[0-9*×+/]")
_WORD_FOR_A_ROLL = re.compile("roll|die|dice|range|result|jet|des?|lancer|tirage|plage|resultat")

_NUMBER = r"-?[0-9]{1,5}"
RANGE = (
    rf"(?P<under><=?|≤)? ?(?P<low>{_NUMBER})(?:\.0+)?"  # `3`, `≤3`, or a spreadsheet's `3.0`
    rf"(?: ?(?:-+|to|[aà]|\.\.+) ?(?P<high>{_NUMBER}))?"  # then perhaps `-5` or `to 5`
    r"(?: ?(?P<more>\+|or (?:more|higher)|ou plus|et plus)| (?P<less>or (?:less|lower)|ou moins))?"
)
_RANGE = re.compile(rf"{RANGE}[.)]?")
_LISTED_TOTALS = re.compile(r"[0-9]{1,5}(?:, ?[0-9]{1,5}){1,20}")  # `1, 2, 3`
# What a spreadsheet may make of `2-4`: `45326`, `2-Apr`, `Feb-04` or `2/4`.
_AS_A_DATE = re.compile(r"[0-9]{5}|[0-9]+[-/][\w./-]{3,}|[^\W\d]{3,5}\.?-[0-9]+|[0-9]+/[0-9]+")


class Totals(NamedTuple):
    """The lowest and highest totals that give a row."""

    low: int
    high: int


class FileRow(NamedTuple):
    """A row as the file has it."""

    number: int  # of its line in the file, for messages
    cells: list[str]


class Formula(NamedTuple):
    """What is rolled on a table: 2d6+1 is `Formula((6, 6), 1)`."""

    dice: tuple[int, ...]  # the sides of each
    bonus: int

    @property
    def lowest(self) -> int:
        return len(self.dice) + self.bonus

    @property
    def highest(self) -> int:
        return sum(self.dice) + self.bonus


def formula_in(heading: str, among_words: bool = False) -> Formula | None:
    """Read the dice in a heading such as `2d6+1` or `Dé (1d6)`, if it says nothing else.

    With `among_words`, it may hold other words too, as `Weather (d20)` does, but no other number.
    """
    text = bare(heading[: limits.NAME_LENGTH])
    found = _DICE.search(text)
    if not found:
        return None
    rest = text[: found.start()] + " " + text[found.end() :]
    rest_is_allowed = _ROUND_A_DIE.fullmatch(rest) or (among_words and not _ARITHMETIC.search(rest))
    if not rest_is_allowed:
        return None
    dice: list[int] = []
    for count, sides in _ONE_KIND_OF_DIE.findall(_HUNDRED_SIDES.sub("100", found["dice"])):
        dice.extend(int(sides) for _die in range(int(count or 1)))
    if not dice or 0 in dice:
        return None
    bonus = int(found["sign"] + found["bonus"]) if found["sign"] else 0
    return Formula(tuple(dice), bonus)


def has_dice(heading: str) -> bool:
    """Does it hold anything like a die, even one that `formula_in` can't read?"""
    return bool(_ANY_DIE.search(bare(heading[: limits.NAME_LENGTH])))


def names_a_roll(heading: str) -> bool:
    """Is it a word such as `Roll` or `Dé`, or does it hold dice?"""
    if has_dice(heading):
        return True
    return bool(_WORD_FOR_A_ROLL.fullmatch(bare(heading[: limits.NAME_LENGTH])))


def cell_at(cells: Sequence[str], column: int) -> str:
    """Return that cell, which is empty if the row stops short of it."""
    return cells[column] if column < len(cells) else ""


def range_in(cell: str) -> Totals | None:
    """Read a cell such as `3`, `2–4`, `1, 2`, `96-00`, `12+` or `≤3`, if it is one."""
    if len(cell) >= LONGEST_RANGE:
        return None
    text = bare(cell)
    if _LISTED_TOTALS.fullmatch(text):
        return _consecutive([int(total) for total in text.split(",")])
    found = _RANGE.fullmatch(text)
    return _totals_of(found) if found else None


def _totals_of(found: re.Match[str]) -> Totals | None:
    """Work out what a match of `RANGE` covers. `5-3` and `≤2-4` are no range."""
    low = int(found["low"])
    high = int(found["high"] or found["low"])
    if high == 0 and low > 0:  # a d10 or a d100 shows its highest face as 0
        # `9-0` ends at 10, and `96-00` at 100.
        digits = max(len(found["high"]), len(str(low)))
        high = 10**digits
    if found["under"] or found["less"]:
        if found["high"]:
            return None
        return Totals(-NO_END, low - 1 if found["under"] == "<" else low)
    if low > high:
        return None
    return Totals(low, NO_END if found["more"] else high)


def _consecutive(totals: list[int]) -> Totals | None:
    """Return the span of these totals, if they go up one by one."""
    first, last = totals[0], totals[-1]
    return Totals(first, last) if totals == list(range(first, last + 1)) else None


def has_a_range(row: FileRow) -> bool:
    """Does it begin with a range?"""
    return range_in(row.cells[0]) is not None


def count_ranged(rows: list[FileRow]) -> int:
    """Count the rows that begin with a range. A list of numbers with no text counts as none."""
    ranged = [row for row in rows if has_a_range(row)]
    has_a_text = any(any(row.cells[1:]) for row in ranged)
    return len(ranged) if has_a_text else 0


def could_be_a_die(spans: Sequence[Totals]) -> bool:
    """Do they begin where dice do, overlap nowhere, and cover most totals? Prices don't."""
    if not spans:
        return False
    in_order = sorted(spans)
    if any(span.high >= later.low for span, later in pairwise(in_order)):
        return False
    lowest, highest = in_order[0].low, in_order[-1].high
    covered = sum(span.high - span.low + 1 for span in spans)
    is_a_d666 = (lowest, highest) == (111, 666)  # three d6, read as digits
    possible = 6**3 if is_a_d666 else highest - lowest + 1
    begins_where_dice_do = likely_dice(lowest, highest).bonus <= 0  # 50 to 55 would be d6 + 49
    return begins_where_dice_do and covered > possible / 2


def likely_dice(lowest: int, highest: int) -> Formula:
    """Guess a table's dice from its totals: 2 to 12 is 2d6, 11 to 66 is d66, the rest one die."""
    count = lowest  # of dice: their lowest total is a 1 on each
    if 1 < count <= 4 and highest / count in (4, 6, 8, 10, 12, 20):
        sides = highest // count
        return Formula(tuple(sides for _die in range(count)), bonus=0)
    if (lowest, highest) in ((11, 66), (111, 666)):
        return Formula((highest,), bonus=0)
    return Formula((highest - lowest + 1,), bonus=lowest - 1)


def in_row(file: str, name: str, number: int, expected: str, way_out: str = "") -> Refusal:
    """Make the refusal for a mistake in row `number`. `name` is the table's, and may be empty."""
    where = _("row {n}", n=number)
    if name:
        where = f"{name}, {where}"
    return mistake(file, where, expected, way_out)


def no_range(file: str, name: str, row: FileRow) -> Refusal:
    """Make the refusal for a row whose first cell should have been a range."""
    expected = _("a number or a range such as 2-4, not “{typed}”", typed=short(row.cells[0]))
    way_out = _("Give each row one line, and each table its own file.")
    if _AS_A_DATE.fullmatch(row.cells[0]):
        way_out = _("If a spreadsheet made it a date, format that column as text and retype it.")
    return in_row(file, name, row.number, expected, way_out)


def no_die(file: str, count: int) -> Refusal:
    """Make the refusal for `count` rows, such as a price list's, that don't say what to roll."""
    way_out = _(
        "To draw from it, add a first column headed with a die, such as d{n}, and give each row "
        "its number or range. Or put a die in the heading of each column of ranges.",
        n=max(2, count),
    )
    return mistake(file, "", _("a random table, but it has no die"), way_out)


def too_many_rows(file: str, name: str) -> Refusal:
    """Make the refusal for a table that has too many rows, or none."""
    return mistake(file, name, _("from 1 to {n} rows", n=limits.TABLE_ROWS))
