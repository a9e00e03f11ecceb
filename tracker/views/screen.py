"""Writing to the terminal, or to a pipe.

Users' text only ever reaches rich as `Text`, never as markup.
"""

import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from typing import IO, TYPE_CHECKING

from tracker.i18n import _, speaking
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.lines import BAD, WIDTH, Grid, Line, Shown, Tone, laid_out
from tracker.views.progress import PROGRESS
from tracker.views.terminal import is_terminal

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.text import Text

_STYLES: dict[Tone, str] = {
    "": "",
    "good": "green",
    "fair": "yellow",
    "bad": "red",
    "alert": "bold yellow",
    "quiet": "dim",
    "heading": "bold",
    "struck": "strike",
    "changed": "reverse bold",
    "notice": "dim",
    "code": "bright_white on black",
}

_MARGIN = re.compile(r"#[0-9]+ +| {1,12}")  # an entry's number, as in "#12 ", or an indent


def _rich(line: Line) -> "Text":
    from rich.text import Text

    text = Text(line.plain, _STYLES[line.tone])
    for start, end, tone in line.stretches:
        text.stylize(_STYLES[tone], start, end)
    text.highlight_regex("^#[0-9]+", "bold")
    return text


def for_rich(shown: Line | Grid, width: int) -> "RenderableType":
    """What rich should print for a line or a grid, in a terminal of that many columns."""
    if isinstance(shown, Grid):
        return _table(shown)
    return _wrapped(shown, width)


def _table(grid: Grid) -> "RenderableType":
    from rich.table import Table

    table = Table(
        box=None,
        padding=(0, grid.gap, 0, 0),
        pad_edge=False,
        show_header=any(column.title for column in grid.columns),
        header_style="dim",
    )
    for column in grid.columns:
        table.add_column(
            _rich(Line(column.title)),
            overflow="fold",
            no_wrap=column.least is not None,
            min_width=column.least,
            justify="right" if column.to_the_right else "left",
        )
    for row in grid.rows:
        cells = [_rich(line) for line in row]
        for cell, column in zip(cells, grid.columns, strict=False):
            if column.is_cut:
                cell.no_wrap = True
                cell.overflow = "ellipsis"
        table.add_row(*cells)
    return table


def _wrapped(line: Line, width: int) -> "RenderableType":
    """A long line wraps under its own text, clear of the entry number or the indent."""
    from rich.table import Table

    text = _rich(line)
    margin = _MARGIN.match(line.plain)
    if text.cell_len <= width or not margin:
        return text
    two_columns = Table.grid()
    two_columns.add_column(width=margin.end(), no_wrap=True)
    two_columns.add_column(overflow="fold")
    two_columns.add_row(*text.divide([margin.end()]))
    return two_columns


class Screen:
    """A stream that answers are written to: standard output, unless another is given."""

    def __init__(self, stream: IO[str] | None = None) -> None:
        self.stream = stream or sys.stdout
        self._terminal = is_terminal(self.stream)

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        coloured = self._terminal and not os.environ.get("NO_COLOR")
        return Console(
            file=self.stream,
            color_system="auto" if coloured else None,
            width=None if self._terminal else 80,
            markup=False,
            emoji=False,
            highlight=False,
        )

    def show(self, lines: Iterable[Shown | str]) -> None:
        """A terminal gets wrapped, coloured lines; anything else gets each line whole and plain."""
        self._make_room()
        for line in laid_out(lines):
            if self._terminal:
                self._console.print(for_rich(line, self._console.width))
            elif isinstance(line, Line):
                self.stream.write(line.plain + "\n")
            else:
                for row in self._console.render_lines(for_rich(line, WIDTH), pad=False):
                    self.stream.write("".join(part.text for part in row).rstrip() + "\n")
        self.stream.flush()

    def write(self, document: str) -> None:
        """Exactly as it is: JSON and recaps are not wrapped."""
        self.write_all([document])

    def write_all(self, pieces: Iterable[str]) -> None:
        self._make_room()
        self.stream.writelines(pieces)
        self.stream.flush()

    def _make_room(self) -> None:
        """Take away the progress bar, which would be written over."""
        if self.stream in (sys.stdout, sys.stderr):
            PROGRESS.clear()

    def refuse(self, refusal: Refusal) -> None:
        self.show(refusal_lines(refusal))


def refusal_lines(refusal: Refusal) -> list[Line]:
    """Its message, and then its hint, in the language that it was worded in."""
    lines = [Line(clean(refusal.message), BAD)]
    if refusal.hint:
        with speaking(refusal.language):
            lines.append(Line(_("Hint: {hint}", hint=clean(refusal.hint))))
    return lines
