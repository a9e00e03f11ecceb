"""Writing to the terminal, or to a pipe.

Users' text only ever reaches rich as `Text`, never as markup.
"""

import codecs
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from typing import IO, TYPE_CHECKING, NamedTuple

from tracker.i18n import _, speaking
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.progress import PROGRESS
from tracker.views.terminal import is_terminal

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.text import Text

GOOD, BAD, ALERT, QUIET, HEADING = "green", "red", "bold yellow", "dim", "bold"

_MARGIN = re.compile(r"#[0-9]+ +| {1,12}")
_STAND_INS = {
    "→": "->", "−": "-", "█": "#", "·": ".", "…": "...", "“": '"', "”": '"', "’": "'", "×": "x",
    "±": "+/-", "«": '"', "»": '"', "œ": "oe", "–": "-", "─": "-",
}  # fmt: skip


class Line(NamedTuple):
    """A line of an answer, in one style. It becomes rich text only if a terminal shows it."""

    plain: str
    style: str = ""

    def __rich__(self) -> "Text":
        from rich.text import Text

        text = Text(self.plain, self.style)
        text.highlight_regex("^#[0-9]+", HEADING)
        return text


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8. A terminal gets its own encoding, with stand-ins if needed."""
    codecs.register_error("stand_in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if is_terminal(stream) else "utf-8", errors="stand_in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or bare or "?", error.start + 1


def hanging(line: "RenderableType", width: int) -> "RenderableType":
    """A long line wraps under its own text, clear of the entry number or the indent."""
    from rich.table import Table
    from rich.text import Text

    line = line.__rich__() if isinstance(line, Line) else line
    if not isinstance(line, Text) or line.cell_len <= width:
        return line
    margin = _MARGIN.match(line.plain)
    if not margin:
        return line
    grid = Table.grid()
    grid.add_column(width=margin.end(), no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(*line.divide([margin.end()]))
    return grid


class Screen:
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

    def show(self, lines: Iterable["RenderableType"]) -> None:
        """A terminal gets wrapped, coloured lines; anything else gets each line whole and plain."""
        self._make_room()
        for line in lines:
            plain = line if isinstance(line, str) else getattr(line, "plain", None)
            if self._terminal:
                self._console.print(hanging(line, self._console.width))
            elif plain is not None:
                self.stream.write(plain + "\n")
            else:
                for row in self._console.render_lines(line, pad=False):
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
        if self.stream in (sys.stdout, sys.stderr):
            PROGRESS.clear()

    def refuse(self, refusal: Refusal) -> None:
        from rich.text import Text

        lines = [Text(clean(refusal.message), BAD)]
        if refusal.hint:
            with speaking(refusal.language):
                lines.append(Text(_("Hint: {hint}", hint=clean(refusal.hint))))
        self.show(lines)
