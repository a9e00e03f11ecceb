"""Reading a table as a spreadsheet saves it."""

import csv
import io
import re
from itertools import accumulate, islice
from pathlib import Path

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits
from tracker.games.importing.keys import mistake
from tracker.games.importing.table_files import cell_text, formula_in, range_in, table_of
from tracker.i18n import _

_HEADINGS = re.compile(r"(?:name|nom|result|resultat|text|texte|item|objet|description|entry)s?")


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
        return table_of(file, name, formula_in(heading[0]), heading[1:], rows[start:])
    rows = readings[1 if all(";" in line for line in text.splitlines() if line.strip()) else 0]
    texts = [", ".join(filter(None, cells)) for _number, cells in rows]
    texts = (
        texts[1:]
        if texts
        and (
            formula_in(rows[0][1][0])
            or _HEADINGS.fullmatch(bare(rows[0][1][0]))
            or bare(texts[0]) == bare(name)
        )
        else texts
    )
    return table_of(file, name, None, [], [(n, [str(n), text]) for n, text in enumerate(texts, 1)])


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
    return any(cells[1:]) and range_in(cells[0]) is not None


def _csv_rows(file: str, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        filled = (
            (reader.line_num, list(map(cell_text, cells)))
            for cells in reader
            if any(map(str.strip, cells))
        )
        rows = list(islice(filled, limits.TABLE_ROWS + 10))
    except csv.Error as error:
        raise mistake(file, _("row {n}", n=reader.line_num), f"CSV ({error})") from None
    die = next(
        (
            n
            for _number, cells in rows[:5]
            for n, cell in enumerate(cells)
            if n and formula_in(cell)
        ),
        0,
    )
    dice_fall = sum(bool(range_in(cells[die])) for _number, cells in rows if cells[die:])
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
