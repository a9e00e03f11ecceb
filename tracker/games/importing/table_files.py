"""What a table is in any file: its dice, ranges and cells. Foundry's JSON is no more than that."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from events.tables import RandomTable, TableRow
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.keys import Keys, mistake
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.text import clean

_DIE = re.compile(
    r"(?:(?:dice|roll|jet) ?:? ?\(?)?"
    r"([0-9]{0,2}d(?:[0-9]{1,5}|%)(?: ?\+ ?[0-9]{0,2}d[0-9]{1,5}){0,4})"
    r"(?: ?([+-]) ?([0-9]{1,4}))?\)?(?: (?:roll|result))?"
)
_TERM = re.compile(r"([0-9]*)d([0-9]+)")
_RANGE = re.compile(
    r"(?P<under><=?|≤)?\s*(?P<low>-?[0-9]{1,7})(?:\.0+|\.)?(?:\s*(?:-+|to|a|\.\.+|,)\s*(?P<high>-?[0-9]{1,7}))?"
    r"\s*(?:(?P<more>\+|or (?:more|higher)|ou plus|et plus)|(?P<less>or (?:less|lower)|ou moins))?"
)
_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^}]*)\}|\[\[(?:[^\]|]*\||/\w+ )?([^\]]*)\]\](?:\{[^}]*\})?")
# What Obsidian and Foundry keep for the GM or don't show as text, and a link's anchor.
_UNSHOWN = re.compile(
    r"%%.*?(?:%%|$)|!\[\[[^\]]*\]\]|#[^\]|#]*(?=\]\])|(?<!^)dice: (?=[0-9]*d[0-9])"
)
_SECRET_BLOCK = re.compile(
    r"<section[^<>]*\bsecret\b.*?(?:</section>|$)", re.IGNORECASE | re.DOTALL
)
Formula = tuple[tuple[int, ...], int]  # the sides of each, and a bonus


def formula_in(heading: str) -> Formula | None:
    found = _DIE.fullmatch(bare(heading))
    if not found:
        return None
    terms = _TERM.findall(found[1].replace("%", "100"))
    dice = tuple(int(sides) for count, sides in terms for _die in range(int(count or 1)))
    return (dice, int(found[2] + found[3]) if found[2] else 0) if dice and all(dice) else None


def range_in(cell: str) -> tuple[int, int] | None:
    """`3`, `2–4`, `96-00`, `12+` or `≤3`."""
    if not (found := _RANGE.fullmatch(bare(cell))):
        return None
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    if found["under"] or found["less"]:
        return -limits.NUMBER, low - (found["under"] == "<")
    return (low, limits.NUMBER if found["more"] else high) if low <= high else None


def cell_text(cell: str) -> str:
    if len(cell) > limits.LINE_LENGTH:
        raise Refusal(
            _("A table's cell has at most {n} characters.", n=limits.LINE_LENGTH),
            _("Nothing was changed."),
        )
    return " ".join(
        clean(_LINK.sub(lambda link: link[1] or link[2] or "", _UNSHOWN.sub("", cell))).split()
    )


def table_of(
    file: str,
    name: str,
    dice: Formula | None,
    columns: Sequence[str],
    rows: Sequence[tuple[int, list[str]]],
) -> RandomTable:
    """Each row has its number in the file, then a range and its cells."""
    if not 0 < len(rows) <= limits.TABLE_ROWS:
        raise too_many_rows(file, name)
    width = max(
        max((n for n, cell in enumerate(cells) if cell), default=0) for _number, cells in rows
    )
    read = []
    for number, (first, *cells) in rows:
        if not (span := range_in(first)):
            expected = _("a number or a range such as 2-4, not “{typed}”", typed=short(first))
            raise mistake(file, f"{name}, {_('row {n}', n=number)}", expected)
        if any(cells):
            read.append(TableRow(*span, (*cells, *[""] * width)[:width]))
    if not read:
        raise too_many_rows(file, name)
    ends = [end for row in read for end in (row.lowest, row.highest) if abs(end) < limits.NUMBER]
    sides, bonus = dice or _dice_for(min(ends), max(ends))
    digits = (
        str(sides[0]) if len(sides) == 1 and re.fullmatch(r"([468])\1{1,2}", str(sides[0])) else ""
    )
    as_digits = bool(digits) and all(
        len(str(n)) == len(digits) and set(str(n)) <= set("12345678"[: int(digits[0])])
        for n in ends
    )
    if not any(
        row.lowest <= sum(sides) + bonus and row.highest >= len(sides) + bonus for row in read
    ):
        raise mistake(file, name, _("a row that its dice can give"))
    sides = tuple(map(int, digits)) if as_digits else sides
    return RandomTable(
        name[: limits.NAME_LENGTH],
        sides,
        bonus,
        as_digits,
        (*columns, *[""] * width)[:width],
        tuple(read),
    )


def too_many_rows(file: str, name: str) -> Refusal:
    return mistake(file, name, _("from 1 to {n} rows", n=limits.TABLE_ROWS))


def _dice_for(lowest: int, highest: int) -> Formula:
    """With no die in the heading: 2 to 12 is 2d6, 11 to 66 is d66, and the rest is one die."""
    if 1 < lowest <= 4 and highest / lowest in (4, 6, 8, 10, 12, 20):
        return (highest // lowest,) * lowest, 0
    is_whole = lowest == 1 or (lowest, highest) in ((11, 66), (111, 666))
    return ((highest,), 0) if is_whole else ((highest - lowest + 1,), lowest - 1)


def foundry_table(keys: Keys) -> RandomTable:
    """Since Foundry 13, a result has a `name` and a `description` in place of its `text`."""
    rows = []
    for number, result in enumerate(keys.parts("results", limits.TABLE_ROWS), 1):
        ends = result.listed("range", 2)
        low, high = (ends.number(n, -limits.NUMBER, limits.NUMBER) for n in "12")
        parts = (
            _SECRET_BLOCK.sub("", result.maybe(key, str) or "")
            for key in ("name", "text", "description")
        )
        texts = dict.fromkeys(
            cell_text(Markup(re.sub("<(?=/p|br)", " <", part)).striptags()) for part in parts
        )
        rows.append((number, [f"{low} to {high}", " — ".join(filter(None, texts))]))
    formula = (keys.maybe("formula", str) or "").strip()
    if formula and not formula_in(formula):
        raise keys.wrong("formula", _("dice such as 2d6+1"))
    return table_of(keys.file, keys.name("name"), formula_in(formula), [], rows)
