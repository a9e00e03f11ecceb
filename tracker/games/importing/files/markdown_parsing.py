"""Finding the tables in a Markdown note, as Obsidian (a notes app) would show them.

This only finds their cells. `markdown_file.py` decides which of them are random tables.
"""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from attrs import Factory, define

from tracker import limits
from tracker.features.tables.rows import without_links
from tracker.games.importing.files.cells import cell_text
from tracker.games.importing.files.html_text import html_text
from tracker.games.importing.files.keys import mistake
from tracker.games.importing.files.range_columns import RangeColumn
from tracker.games.importing.files.table_rows import (
    FileRow,
    Formula,
    formula_in,
    in_row,
    range_in,
    too_many_rows,
)
from tracker.i18n import _

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST_LINE = 10 * limits.LINE_LENGTH
LONGEST_TITLE = 1_000  # characters that are read of it
_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---(?=\r?\n)", re.DOTALL)  # between two `---` lines
_CODE_OR_COMMENT = re.compile(r"(`[^`]*`|%%)")  # a span of code, or the mark round a comment
# A link, `[[Note|label]]`, with any column that follows it in a span of code: `[[Note]]|column`.
_LINK = re.compile(r"\[\[[^\[\]]*\]\](?:\|[^`|]*`)?")
_BAR = re.compile(r"(?<!\\)\|")  # one that is not escaped
_MAY_BE_MARKUP = re.compile(r"[\\*_~\[<&]")  # a cell with none of these need not be parsed
_BLOCK_ID = re.compile(r"\^([\w-]{1,100})")  # `^gems`, which names the table above it


class ShownLine(NamedTuple):
    number: int  # in the file
    text: str


@define
class NoteTable:
    """A table as the note has it."""

    titles: list[str]  # those that it stands under, the outermost first
    rows: list[FileRow] = Factory(list)  # the first is its heading
    block: str = ""  # its block id, by which the rows of other tables point to it
    range_columns: list[RangeColumn] = Factory(list)  # if each column has a die of its own

    @property
    def heading(self) -> list[str]:
        return self.rows[0].cells

    @property
    def body(self) -> list[FileRow]:
        return self.rows[1:]

    def formula(self) -> Formula | None:
        """Read the dice in the heading of its first column, such as `d20`.

        Dice among other words, as in `Weather (d20)`, count only if each cell below is a range.
        """
        body = self.body
        are_ranges = bool(body) and all(range_in(row.cells[0]) for row in body)
        return formula_in(self.heading[0].replace("`", ""), among_words=are_ranges)


def shown_lines(file: str, text: str) -> Iterator[ShownLine]:
    """Yield the note's lines, less its front matter and Obsidian's `%% comments %%`."""
    text = _FRONT_MATTER.sub(_as_blank_lines, text)
    in_a_comment = False
    in_a_code_block = False
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if len(line) > LONGEST_LINE and "|" in line:
            raise in_row(file, "", number, _("at most {n} characters in a row", n=LONGEST_LINE))
        if not in_a_comment and line.lstrip(" >").startswith(("```", "~~~")):
            in_a_code_block = not in_a_code_block
        has_a_comment = in_a_comment or "%%" in line
        parts = [line] if in_a_code_block else _CODE_OR_COMMENT.split(line)
        shown, in_a_comment = _outside_comments(parts, in_a_comment)
        # A line that is all comment is dropped, since a blank line would end a table.
        if shown.strip() or not has_a_comment:
            yield ShownLine(number, _LINK.sub(_with_bars_escaped, shown))


def _as_blank_lines(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _outside_comments(parts: list[str], in_a_comment: bool) -> tuple[str, bool]:
    """Join the parts of a line that are in no comment, and say whether it ends inside one."""
    shown = []
    for part in parts:
        if part == "%%":
            in_a_comment = not in_a_comment
        elif not in_a_comment:
            shown.append(part)
    return "".join(shown), in_a_comment


def _with_bars_escaped(link: re.Match[str]) -> str:
    """Escape the bars in a link, which the parser would take for the end of a cell."""
    return _BAR.sub(r"\\|", link[0])


def tables_in(file: str, shown: list[ShownLine]) -> list[NoteTable]:
    """Find each table, with the titles that it stands under. Empty rows are dropped."""
    from markdown_it import MarkdownIt  # slow to load, and seldom needed

    lines = [line.text for line in shown]
    _check_size(file, lines)
    inline_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    block_parser = MarkdownIt("commonmark").enable("table").disable("inline")
    tokens = block_parser.parse("\n".join(lines))

    titles: dict[str, str] = {}  # those in force, by their tag: "h1", "h2" and so on
    tables: list[NoteTable] = []
    row_line = 0  # where in `shown` the row being read is
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            tables.append(NoteTable(_outermost_first(titles)))
        elif token.type == "tr_open":
            row_line = token.map[0] if token.map else 0
            tables[-1].rows.append(FileRow(shown[row_line].number, []))
        elif token.type == "tr_close":
            _close_row(file, tables[-1], lines[row_line])
        elif token.type == "inline":  # text, of the heading, cell or paragraph just opened
            opening = tokens[at - 1]
            if opening.type == "heading_open":
                title = as_a_name(_plain(inline_parser, token.content[:LONGEST_TITLE]))
                titles = _with_title(titles, opening.tag, title)
            elif opening.type in ("th_open", "td_open"):
                tables[-1].rows[-1].cells.append(_cell(inline_parser, token.content))
            elif at >= 2 and tokens[at - 2].type == "table_close":  # the paragraph after a table
                _take_block_id(tables[-1], token.content)
    return tables


def _outermost_first(titles: dict[str, str]) -> list[str]:
    return [title for title in titles.values() if title]


def _with_title(titles: dict[str, str], tag: str, title: str) -> dict[str, str]:
    """Add a title, which ends any of its own level or deeper."""
    outer = {other: text for other, text in titles.items() if other < tag}  # "h1" < "h2"
    return outer | {tag: title}


def _take_block_id(table: NoteTable, text: str) -> bool:
    """Give the table this block id, if the text is one, and say whether it is."""
    found = _BLOCK_ID.fullmatch(text)
    if found:
        table.block = found[1]
    return bool(found)


def _close_row(file: str, table: NoteTable, line: str) -> None:
    """Check the row just read, and drop it if it is empty or is the table's block id.

    Markdown would silently drop the cells that its heading has no column for. In a table that has
    a die, we refuse them instead.
    """
    number, cells = table.rows[-1]
    written = _BAR.split(line.lstrip(" >").removeprefix("|"))
    has_extra_cells = any(cell.strip() for cell in written[len(cells) :])
    if has_extra_cells and formula_in(table.heading[0].replace("`", "")):
        raise in_row(file, "", number, _("no more cells than the heading has"))
    is_a_block_id = _take_block_id(table, cells[0])
    if is_a_block_id or not any(cells):
        table.rows.pop()


def _check_size(file: str, lines: list[str]) -> None:
    """Refuse a note that is far over the limits, by a rough count of its bars.

    The parser takes far more memory than the text, so it is spared what would be refused anyway.
    The count is rough, so each limit is given a wide margin here.
    """
    if sum(map(_is_a_ruling, lines)) > 2 * limits.TABLES:
        raise mistake(file, "", _("at most {n} tables", n=limits.TABLES))
    for has_bars, run_of_lines in groupby(lines, lambda line: "|" in line):
        if not has_bars:
            continue
        bars_by_line = [line.count("|") for line in run_of_lines]
        if len(bars_by_line) > limits.TABLE_ROWS + 100:
            raise too_many_rows(file, "")
        # A table's first two lines, its heading and its ruling, decide its number of columns.
        may_be_a_table = len(bars_by_line) > 1
        if may_be_a_table and max(bars_by_line[:2]) > 2 * limits.TABLE_COLUMNS + 2:
            raise mistake(file, "", _("at most {n} columns", n=limits.TABLE_COLUMNS))
    if sum(line.count("|") for line in lines) > 2 * limits.TABLE_CELLS:
        raise mistake(file, "", _("at most {n} cells", n=limits.TABLE_CELLS))


def _is_a_ruling(line: str) -> bool:
    """Is it the `|---|---|` under a table's heading?"""
    return "|" in line and "-" in line and not line.strip(" >|:-")


def as_a_name(text: str) -> str:
    """Make a title or a heading fit to name a table: with no link, and no `dice:`."""
    without_dice = re.sub("dice.{0,5}:", "", text[:LONGEST_TITLE])
    return without_links(cell_text(without_dice, is_plain=True))


def _cell(parser: "MarkdownIt", source: str) -> str:
    """Return a cell's plain text. One that is too long is left as it is, to be refused later."""
    if len(source) <= limits.LINE_LENGTH and _MAY_BE_MARKUP.search(source):
        return _plain(parser, source)
    return source


def _plain(parser: "MarkdownIt", source: str) -> str:
    """Return some Markdown without its emphasis, its tags or what is struck out.

    Code keeps its closing backtick, which is what ends the column in `dice: [[Note#^id]]|column`.
    """
    parts = []
    for token in parser.parseInline(source)[0].children or ():
        if token.type == "html_inline":
            parts.append(token.content)
        elif token.type == "s_open":
            parts.append("<s>")
        elif token.type == "s_close":
            parts.append("</s>")
        elif token.type == "text":
            parts.append(html.escape(token.content))
        elif token.type == "code_inline":
            parts.append(html.escape(token.content) + "`")
    return html_text("".join(parts))
