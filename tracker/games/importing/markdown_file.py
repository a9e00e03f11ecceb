"""Reading every table of a Markdown file."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from replay.spelling import bare
from tracker import limits
from tracker.games.importing.keys import mistake
from tracker.games.importing.rules import Import
from tracker.games.importing.table_files import cell_text, formula_in, table_of, too_many_rows
from tracker.i18n import _


def markdown_tables(file: str, text: str) -> Import:
    """Every table whose first heading is a die, named by the titles above it."""
    if (
        sum(not line.strip(" >|:-") and "|" in line and "-" in line for line in text.splitlines())
        > 2 * limits.TABLES
    ):
        raise mistake(file, "", _("at most {n} tables", n=limits.TABLES))
    if any(
        len(list(run)) > limits.TABLE_ROWS + 100
        for has_bar, run in groupby(text.splitlines(), lambda line: "|" in line)
        if has_bar
    ):
        raise too_many_rows(file, "")
    every = [(titles, _in_one_half(rows)) for titles, rows in _in_markdown(text) if rows]
    found = [(titles, dice, rows) for titles, rows in every if (dice := formula_in(rows[0][1][0]))]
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
        table_of(file, name, dice, rows[0][1][1:], rows[1:])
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
            plain = cell_text("".join(parts))
            if before.type == "heading_open":
                titles = {tag: title for tag, title in titles.items() if tag < before.tag} | {
                    before.tag: plain
                }
            else:
                rows[-1][1].append(plain)
