"""Reading tables from Markdown, CSV and Foundry's JSON."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from pathlib import Path

from markupsafe import Markup

from events.tables import RandomTable, TableRow
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.keys import Keys, mistake
from tracker.games.importing.rules import Import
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
_SECRET_BLOCK = re.compile(r"<section[^>]*\bsecret\b.*?(?:</section>|$)", re.IGNORECASE | re.DOTALL)
_HEADINGS = re.compile(r"(?:name|nom|result|resultat|text|texte|item|objet|description|entry)s?")
_RULE = re.compile(r"(?m)^[ >|:-]*-[ :]*\|[ |:-]*$")
Formula = tuple[tuple[int, ...], int]  # the sides of each, and a bonus


def _dice(heading: str) -> Formula | None:
    found = _DIE.fullmatch(bare(heading))
    if not found:
        return None
    terms = _TERM.findall(found[1].replace("%", "100"))
    dice = tuple(int(sides) for count, sides in terms for _die in range(int(count or 1)))
    return (dice, int(found[2] + found[3]) if found[2] else 0) if dice and all(dice) else None


def _span(cell: str) -> tuple[int, int] | None:
    """`3`, `2–4`, `96-00`, `12+` or `≤3`."""
    if not (found := _RANGE.fullmatch(bare(cell))):
        return None
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    if found["under"] or found["less"]:
        return -limits.NUMBER, low - (found["under"] == "<")
    return (low, limits.NUMBER if found["more"] else high) if low <= high else None


def _text(cell: str) -> str:
    return " ".join(
        clean(_LINK.sub(lambda link: link[1] or link[2] or "", _UNSHOWN.sub("", cell))).split()
    )


def _table(
    file: str,
    name: str,
    dice: Formula | None,
    columns: Sequence[str],
    rows: Sequence[tuple[int, list[str]]],
) -> RandomTable:
    """Each row has its number in the file, then a range and its cells."""
    if not 0 < len(rows) <= limits.TABLE_ROWS:
        raise _too_many_rows(file, name)
    width = max(
        max((n for n, cell in enumerate(cells) if cell), default=0) for _number, cells in rows
    )
    read = []
    for number, (first, *cells) in rows:
        if not (span := _span(first)):
            expected = _("a number or a range such as 2-4, not “{typed}”", typed=short(first))
            raise mistake(file, f"{name}, {_('row {n}', n=number)}", expected)
        if any(cells):
            read.append(TableRow(*span, (*cells, *[""] * width)[:width]))
    if not read:
        raise _too_many_rows(file, name)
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


def _too_many_rows(file: str, name: str) -> Refusal:
    return mistake(file, name, _("from 1 to {n} rows", n=limits.TABLE_ROWS))


def _dice_for(lowest: int, highest: int) -> Formula:
    """With no die in the heading: 2 to 12 is 2d6, 11 to 66 is d66, and the rest is one die."""
    if 1 < lowest <= 4 and highest / lowest in (4, 6, 8, 10, 12, 20):
        return (highest // lowest,) * lowest, 0
    is_whole = lowest == 1 or (lowest, highest) in ((11, 66), (111, 666))
    return ((highest,), 0) if is_whole else ((highest - lowest + 1,), lowest - 1)


def markdown_tables(file: str, text: str) -> Import:
    """Every table whose first heading is a die, named by the titles above it."""
    if len(_RULE.findall(text)) > 2 * limits.TABLES:
        raise mistake(file, "", _("at most {n} tables", n=limits.TABLES))
    if any(
        len(list(run)) > limits.TABLE_ROWS + 100
        for has_bar, run in groupby(text.splitlines(), lambda line: "|" in line)
        if has_bar
    ):
        raise _too_many_rows(file, "")
    every = [(titles, _in_one_half(rows)) for titles, rows in _in_markdown(text) if rows]
    found = [(titles, dice, rows) for titles, rows in every if (dice := _dice(rows[0][1][0]))]
    choices = [
        _possible_names(titles or [Path(file).stem], rows[0][1][1:])
        for titles, _formula, rows in found
    ]
    counts = Counter(bare(name) for names in choices for name in set(names))
    names = (
        next((name for name in names if counts[bare(name)] == 1), f"{names[0]} {n}")
        for n, names in enumerate(choices, 1)
    )
    tables = (
        _table(file, name, dice, rows[0][1][1:], rows[1:])
        for name, (_titles, dice, rows) in zip(names, found, strict=True)
    )
    return Import(tables=tuple(tables), left_out=("tables",) * (len(found) < len(every)))


def _in_one_half(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A table printed as halves side by side repeats its die in the heading."""
    heading = rows[0][1]
    width = heading.index(heading[0], 1) if heading[0] in heading[1:] else len(heading)
    halves = (
        (n, cells[at : at + width]) for at in range(0, len(heading), width) for n, cells in rows[1:]
    )
    return [(rows[0][0], heading[:width]), *(half for half in halves if any(half[1]))]


def _possible_names(titles: list[str], columns: list[str]) -> list[str]:
    return [
        titles[-1],
        " ".join(titles[-2:]),
        " ".join(titles[-3:]),
        " ".join([titles[-1], *columns[:1]]),
    ]


def _in_markdown(text: str) -> Iterator[tuple[list[str], list[tuple[int, list[str]]]]]:
    """Each table, with the titles that it stands under. Empty rows are dropped."""
    from markdown_it import MarkdownIt

    titles: dict[str, str] = {}
    rows: list[tuple[int, list[str]]] = []
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "table_open":
            rows = []
        elif token.type == "tr_open":
            rows.append(((token.map or [0])[0] + 1, []))
        elif token.type == "table_close":
            kept = [row for row in rows if any(row[1]) and not row[1][0].startswith("^")]
            yield list(filter(None, titles.values())), kept
        elif token.type == "inline" and before and before.tag != "p":
            parts = (
                c.content if c.type in ("text", "code_inline") else " " * (c.content[:3] == "<br")
                for c in token.children or ()
            )
            plain = _text("".join(parts))
            if before.type == "heading_open":
                titles = {tag: title for tag, title in titles.items() if tag < before.tag} | {
                    before.tag: plain
                }
            else:
                rows[-1][1].append(plain)


def csv_table(file: str, text: str) -> RandomTable:
    """A range and its texts on each row, under any headings; or else one text a row."""
    name, text = re.sub("[_ ]+", " ", Path(file).stem), re.sub(r"\Asep=.\r?\n", "", text)
    readings = [_csv_rows(file, text, delimiter) for delimiter in ",;\t"]
    rows = max(readings, key=lambda rows: sum(_is_ranged(cells) for _number, cells in rows))
    rows = _with_ranges(
        rows
        if any(_is_ranged(cells) for _number, cells in rows)
        else max(readings, key=lambda rows: len(rows[0][1]) if rows else 0)
    )
    start = next((n for n, (_number, cells) in enumerate(rows) if _is_ranged(cells)), None)
    if (
        start is not None
        and 2 * sum(_is_ranged(cells) for _number, cells in rows[start:])
        > len(rows) - min(start, 3) - 1
    ):
        heading = rows[start - 1][1] if start else [""]
        if re.match(r"[0-9]+(?![0-9]*d[0-9%])", bare(heading[0])) and len(heading) > 1:
            start, heading = start - 1, [""]  # a range that a spreadsheet has turned into a date
        return _table(file, name, _dice(heading[0]), heading[1:], rows[start:])
    rows = readings[1 if all(";" in line for line in text.splitlines() if line.strip()) else 0]
    texts = [", ".join(filter(None, cells)) for _number, cells in rows]
    texts = (
        texts[1:]
        if texts
        and (
            _dice(rows[0][1][0])
            or _HEADINGS.fullmatch(bare(rows[0][1][0]))
            or bare(texts[0]) == bare(name)
        )
        else texts
    )
    return _table(file, name, None, [], [(n, [str(n), text]) for n, text in enumerate(texts, 1)])


def _with_ranges(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Columns headed Min and Max, or a last one headed Weight, become ranges."""
    heading, body = [bare(cell) for cell in rows[0][1]] if rows else [], rows[1:]
    if heading[:2] in (["min", "max"], ["from", "to"], ["low", "high"], ["de", "a"]):
        ranged = [(n, [" to ".join(filter(None, cells[:2])), *cells[2:]]) for n, cells in body]
        return [(rows[0][0], ["", *rows[0][1][2:]]), *ranged]
    weights = [int(cells[-1]) for _n, cells in body if re.fullmatch("[1-9][0-9]{0,3}", cells[-1])]
    if (
        heading[1:]
        and heading[-1] in ("weight", "poids")
        and len(weights) == len(body)
        and not any(_is_ranged(cells) for _n, cells in body)
    ):
        ends = zip(body, weights, accumulate(weights), strict=True)
        ranged = [
            (n, [f"{end - weight + 1} to {end}", *cells[:-1]]) for (n, cells), weight, end in ends
        ]
        return [(rows[0][0], ["", *rows[0][1][:-1]]), *ranged]
    return rows


def _is_ranged(cells: list[str]) -> bool:
    return any(cells[1:]) and _span(cells[0]) is not None


def _csv_rows(file: str, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        filled = (
            (reader.line_num, list(map(_text, cells)))
            for cells in reader
            if any(map(str.strip, cells))
        )
        rows = list(islice(filled, limits.TABLE_ROWS + 10))
    except csv.Error as error:
        raise mistake(file, _("row {n}", n=reader.line_num), f"CSV ({error})") from None
    die = next(
        (n for _number, cells in rows[:5] for n, cell in enumerate(cells) if n and _dice(cell)), 0
    )
    dice_fall = sum(bool(_span(cells[die])) for _number, cells in rows if cells[die:])
    if (
        die and 2 * dice_fall >= len(rows) and not any(_is_ranged(cells) for _number, cells in rows)
    ):  # it is not the first column
        rows = [
            (number, [*cells[die : die + 1], *cells[:die], *cells[die + 1 :]])
            for number, cells in rows
        ]
    margin = min(
        (next((n for n, cell in enumerate(cells) if cell), 0) for _number, cells in rows), default=0
    )
    return [(number, cells[margin:]) for number, cells in rows]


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
            _text(Markup(re.sub("<(?=/p|br)", " <", part)).striptags()) for part in parts
        )
        rows.append((number, [f"{low} to {high}", " — ".join(filter(None, texts))]))
    formula = (keys.maybe("formula", str) or "").strip()
    if formula and not _dice(formula):
        raise keys.wrong("formula", _("dice such as 2d6+1"))
    return _table(keys.file, keys.name("name"), _dice(formula), [], rows)
