"""The toolbar under the prompt: how many rows it may take, and in which colours.

`panel.py` gives its lines. This file turns them into prompt_toolkit's (style, text) pairs.
"""

import os
from collections.abc import Iterator

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style
from rich.cells import cell_len

from replay.state import State
from tracker.i18n import _
from tracker.prompt.panel import panel_lines, what_next
from tracker.views.lines import Line, Tone
from tracker.voice import voiced

STYLE = Style.from_dict({"bottom-toolbar": "noreverse"})
_COLOURS: dict[Tone, str] = {"bad": "ansired", "alert": "ansiyellow"}
_WEIGHTS: dict[Tone, str] = {"heading": "bold", "alert": "bold", "changed": "reverse"}
FEWEST_ROWS = 3  # with less room than this, the toolbar shrinks to one line


class Toolbar:
    """Draws the toolbar. That is asked for at every key, so drawings are kept until `follow`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.is_folded = False  # to one line, by F2
        self.has_told = False  # the GM has asked for a recap, and so needs no more advice
        self.answer_rows = 0  # the latest answer's height. It is left in view until a key is typed
        self._drawings: dict[tuple[int, int], StyleAndTextTuples] = {}  # by rows and columns

    def follow(self, state: State) -> None:
        """Show this state from now on."""
        self._state = state
        self._drawings = {}

    def drawn(self, rows: int, columns: int, is_typing: bool) -> StyleAndTextTuples:
        """Return the toolbar for a terminal of that size."""
        allowed = self._rows_allowed(rows, is_typing)
        if (allowed, columns) not in self._drawings:
            self._drawings[allowed, columns] = self._draw(allowed, columns)
        return self._drawings[allowed, columns]

    def _rows_allowed(self, terminal_rows: int, is_typing: bool) -> int:
        """Allow a third of the terminal, or less if that keeps the latest answer in view."""
        allowed = terminal_rows // 3
        spare = terminal_rows - 1 - self.answer_rows  # the prompt takes one
        if not is_typing and spare >= 1:
            allowed = min(allowed, spare)
        return 1 if self.is_folded or allowed < FEWEST_ROWS else allowed

    def _draw(self, rows: int, columns: int) -> StyleAndTextTuples:
        with voiced(self._state):
            advice = what_next(self._state, self.has_told)
            heading, *others = panel_lines(self._state, columns, rows, advice)
            if self.is_folded:
                hint = _("F2: more")
            elif rows > 1:
                hint = _("F2: less")
            else:
                hint = ""
        drawing: StyleAndTextTuples = list(_styled(_filled_out(heading, hint, columns)))
        for line in others:
            drawing.append(("", "\n"))
            drawing += _styled(line)
        return drawing


def _filled_out(heading: Line, hint: str, columns: int) -> Line:
    """Pad the heading to the terminal's width, with the hint at its right end if that fits."""
    room = columns - cell_len(heading.plain)
    padding = hint.rjust(room) if room > len(hint) else " " * room
    return Line(heading.plain + padding, heading.tone)


def _styled(line: Line) -> Iterator[tuple[str, str]]:
    """Yield a line as (style, text) pairs."""
    for text, tone in line.runs():
        colour = "" if os.environ.get("NO_COLOR") else _COLOURS.get(tone, "")
        weight = _WEIGHTS.get(tone, "")
        yield f"{colour} {weight}", text
