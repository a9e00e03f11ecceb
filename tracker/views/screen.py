"""Writing to the terminal, or to a pipe.

Users' text only ever reaches rich as `Text`, never as markup.
"""

import codecs
import io
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from typing import IO, TYPE_CHECKING

from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress

GOOD, BAD, ALERT, QUIET, HEADING = "green", "red", "bold yellow", "dim", "bold"

_MARGIN = re.compile(r"#[0-9]+ +| {1,12}")
_STAND_INS = {
    "→": "->", "−": "-", "█": "#", "·": ".", "…": "...", "“": '"', "”": '"', "’": "'", "×": "x",
    "±": "+/-", "«": '"', "»": '"', "œ": "oe", "–": "-", "─": "-",
}  # fmt: skip


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8. A terminal gets its own encoding, with stand-ins if needed."""
    codecs.register_error("stand_in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="stand_in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or bare or "?", error.start + 1


def hanging(line: "RenderableType", width: int) -> "RenderableType":
    """A long line wraps under its own text, clear of the entry number or the indent."""
    from rich.table import Table
    from rich.text import Text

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
        self._terminal = self.stream.isatty()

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
        for line in lines:
            plain = line if isinstance(line, str) else getattr(line, "plain", None)
            if self._terminal:
                PROGRESS.clear()
                self._console.print(hanging(line, self._console.width))
            elif plain is not None:
                self.stream.write(plain + "\n")
            else:
                for row in self._console.render_lines(line, pad=False):
                    self.stream.write("".join(part.text for part in row).rstrip() + "\n")
        self.stream.flush()

    def write(self, document: str) -> None:
        """Exactly as it is: JSON and recaps are not wrapped."""
        if self._terminal:
            PROGRESS.clear()
        self.stream.write(document)

    def refuse(self, refusal: Refusal) -> None:
        from rich.text import Text

        lines = [Text(clean(refusal.message), BAD)]
        if refusal.hint:
            lines.append(Text(_("Hint: {hint}", hint=clean(refusal.hint))))
        self.show(lines)


class ProgressBar:
    """Call it with work done and work in all. It appears once the work has lasted a second."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._started is None:
            self._started = now
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        elif now - self._started > 1 and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            self._bar = Progress(
                console=console, transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._bar.add_task(_("Working…"), completed=done, total=total)
            self._bar.start()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._started = self._bar = None


PROGRESS = ProgressBar()  # there is one terminal, and so one bar
