"""Reading a plain list as a random table: one text a row, perhaps under a heading.

`bare` drops case and accents.
"""

import re
from collections.abc import Sequence

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.files.table_rows import (
    FileRow,
    Formula,
    formula_in,
    in_row,
    range_in,
    too_many_rows,
)
from tracker.games.importing.files.whole_table import table_of
from tracker.i18n import _
from tracker.language.reader import short
from tracker.plurals import same_or_plural

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_DIE_THEN_A_CAPITAL = re.compile("[dD][0-9]+ [A-ZÀ-Ý]")  # `d6 Finds`
# A first row that is one of these words is a heading.
_HEADINGS = (
    "name",
    "result",
    "text",
    "item",
    "description",
    "entry",
    "monster",
    "creature",
    "encounter",
    "event",
    "effect",
    "weather",
    "loot",
    "treasure",
    "rumour",
    "rumor",
    "npc",
    "what",
    "outcome",
    "table",
    "title",
    "value",
    "nom",
    "resultat",
    "texte",
    "objet",
    "entree",
    "monstre",
    "rencontre",
    "evenement",
    "effet",
    "meteo",
    "butin",
    "tresor",
    "rumeur",
    "pnj",
    "quoi",
    "titre",
    "valeur",
)


def is_a_sheet(file: str, text: str, delimiter: str, rows: list[FileRow]) -> bool:
    """Is the file a spreadsheet of several columns, and not a plain list?

    `Ana,5` is two columns, but `A rope, frayed` is one text with a comma.
    """
    rows_of_several_cells = [row for row in rows if _count_filled(row.cells) > 1]
    if not rows_of_several_cells:
        return False
    widths = {len(row.cells) for row in rows}
    # Rows that all have as many cells are columns, except in a text file.
    if len(rows) > 1 and len(widths) == 1 and not file.lower().endswith(".txt"):
        return True
    lines = re.split(r"\r\n?|\n", text)
    # This finds a delimiter that prose would not have: the comma of `Ana,Bo`, but neither that of
    # `Ana, Bo` nor that of `1,000`.
    space_or_thousands = r" |(?<=[0-9],)[0-9]{3}"
    unlike_prose = re.compile(f"{re.escape(delimiter)}(?!{space_or_thousands})")
    in_columns = 0
    for number, cells in rows_of_several_cells:
        has_a_number = any(range_in(cell) for cell in cells[1:])
        if has_a_number or delimiter == "|" or unlike_prose.search(lines[number - 1]):
            in_columns += 1
    return in_columns >= len(rows) / 2


def _count_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell)


def list_table(file: str, name: str, rows: list[FileRow]) -> RandomTable:
    """Make a table in which each row has the same chance, unless a die on the first says otherwise.

    If the first row could as well be a heading as a result, the file is refused: we don't guess.
    """
    if not rows:
        raise too_many_rows(file, name)  # the same refusal serves for no row at all
    first, *others = rows
    head = first.cells[0][: limits.NAME_LENGTH]
    formula = formula_in(head) or _die_before_a_title(head, len(others))
    is_a_heading = same_or_plural(head, [name, *name.split(), *_HEADINGS]) or head.endswith(":")
    body = rows
    if formula or is_a_heading:
        body = others
    elif _may_be_a_heading(head, [_text_of(row) for row in others]):
        expected = _(
            "a die: d{fewer} in place of “{typed}” if that is a heading, or else d{n} above it",
            typed=short(head),
            fewer=len(others),
            n=len(rows),
        )
        raise in_row(file, name, first.number, expected)
    totals = _totals(formula) if formula else range(1, len(body) + 1)
    if body and len(totals) != len(body):  # such as five rows under `d6`
        expected = _("{n} rows for this die, not {count}", n=len(totals), count=len(body))
        raise in_row(file, name, first.number, expected)
    numbered = [
        FileRow(row.number, [str(total), _text_of(row)])
        for total, row in zip(totals, body, strict=False)
    ]
    return table_of(file, name, formula, columns=[], rows=numbered)


def _text_of(row: FileRow) -> str:
    """Put back together a text that was split at its commas."""
    return ", ".join(cell for cell in row.cells if cell)


def _die_before_a_title(head: str, count: int) -> Formula | None:
    """Read the die of a heading such as `d6 Finds`, if it has a total for each of `count` rows.

    Above any other number of rows, it is itself a row, such as `d6 wolves`.
    """
    formula = formula_in(head, among_words=True)
    return formula if formula and len(_totals(formula)) == count else None


def _totals(formula: Formula) -> Sequence[int]:
    """List all that these dice can give. A d66 is two d6, for the tens and the units."""
    if formula == Formula((66,), bonus=0):
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return range(formula.lowest, formula.highest + 1)


def _may_be_a_heading(head: str, others: list[str]) -> bool:
    """Could the first row be a heading?

    It could if it is like `d6 Finds`, if the others would just fill a usual die without it, or if
    it alone has capitals.
    """
    if _DIE_THEN_A_CAPITAL.match(head):
        return True
    has_a_number = re.search("[0-9]", bare(head))  # as a result such as `3 wolves` has
    if has_a_number or len(others) < 2:
        return False
    alone_has_a_capital = head[:1].isupper() and all(text[:1].islower() for text in others)
    alone_in_capitals = head.isupper() and not any(text.isupper() for text in others)
    return len(others) in USUAL_DICE or alone_has_a_capital or alone_in_capitals
