"""What an answer is made of: lines and grids, as plain data that any front end can draw."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

Tone = Literal[
    "", "good", "fair", "bad", "alert", "quiet", "notice", "heading", "struck", "changed", "code"
]
GOOD: Tone = "good"
BAD: Tone = "bad"
ALERT: Tone = "alert"
QUIET: Tone = "quiet"
NOTICE: Tone = "notice"  # quiet too, and not worth saying twice in a row
HEADING: Tone = "heading"
WIDTH = 80  # columns, for what must fit one screen


class Line(NamedTuple):
    plain: str = ""
    tone: Tone = ""
    stretches: tuple[tuple[int, int, Tone], ...] = ()  # each one's start, end and own tone

    @classmethod
    def of(cls, *parts: "str | tuple[str, Tone] | Line") -> "Line":
        """End to end, each in its own tone."""
        plain, stretches = "", list[tuple[int, int, Tone]]()
        for part in parts:
            text, tone, inner = Line(part) if isinstance(part, str) else Line(*part)
            start, plain = len(plain), plain + text
            stretches += [(start, len(plain), tone)] if tone else []
            stretches += [(start + a, start + b, own) for a, b, own in inner]
        return cls(plain, "", tuple(stretches))

    def runs(self) -> Iterator[tuple[str, Tone]]:
        """Its text in pieces, each with the tone of the innermost stretch that holds it."""
        tones = [self.tone] * len(self.plain)
        for start, end, tone in self.stretches:
            tones[start:end] = [tone] * len(tones[start:end])
        for tone, run in groupby(zip(tones, self.plain, strict=True), itemgetter(0)):
            yield "".join(character for _tone, character in run), tone

    def cut(self, width: int) -> "Line":
        """To that many columns, with … for what is left out."""
        from rich.cells import cell_len, set_cell_size

        if cell_len(self.plain) <= width:
            return self
        return self._replace(plain=set_cell_size(self.plain, width - 1) + "…")

    def height(self, width: int = WIDTH) -> int:
        """The rows that it takes once wrapped."""
        if len(self.plain) <= width // 2 and "\n" not in self.plain:
            return 1
        from rich.console import Console
        from rich.text import Text

        return len(Text(self.plain).wrap(Console(width=width), width))


class Column(NamedTuple):
    title: str = ""
    least: int | None = None  # given if it is never wrapped: its smallest width
    to_the_right: bool = False
    is_cut: bool = False  # a cell that is too long ends in …


class Grid(NamedTuple):
    columns: list[Column]
    rows: list[list[Line]]
    gap: int = 1

    def height(self, width: int = WIDTH) -> int:
        """With its titles, and if no cell is wrapped."""
        return len(self.rows) + 1


Shown = Line | Grid
