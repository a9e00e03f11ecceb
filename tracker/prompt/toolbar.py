"""The panel, as prompt_toolkit draws it: how many rows it may take, and in which colours."""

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


class Toolbar:
    def __init__(self, state: State) -> None:
        self._state, self.is_folded, self.has_told = state, False, False
        self.answer_rows = 0  # of the latest answer, which it leaves in view until a key is typed
        self._drawn: dict[tuple[int, int], StyleAndTextTuples] = {}

    def follow(self, state: State) -> None:
        self._state, self._drawn = state, {}

    def drawn(self, rows: int, columns: int, is_typing: bool) -> StyleAndTextTuples:
        spare = rows - 1 - self.answer_rows
        most = rows // 3 if is_typing or spare < 1 else min(rows // 3, spare)
        most = 1 if self.is_folded or most < 3 else most
        if (most, columns) not in self._drawn:
            with voiced(self._state):
                lines = panel_lines(
                    self._state, columns, most, what_next(self._state, self.has_told)
                )
                key = _("F2: more") if self.is_folded else _("F2: less")
            lines[0] = _with_the_key(lines[0], key if most > 1 or self.is_folded else "", columns)
            parts: StyleAndTextTuples = [p for line in lines for p in (*_parts(line), ("", "\n"))]
            self._drawn[most, columns] = parts[:-1]
        return self._drawn[most, columns]


def _with_the_key(line: Line, key: str, columns: int) -> Line:
    room = columns - cell_len(line.plain)
    return Line(line.plain + (key.rjust(room) if room > len(key) else " " * room), line.tone)


def _parts(line: Line) -> Iterator[tuple[str, str]]:
    for text, tone in line.runs():
        colour = "" if os.environ.get("NO_COLOR") else _COLOURS.get(tone, "")
        yield f"{colour} {_WEIGHTS.get(tone, '')}", text
