"""A pane is a part of the page that is drawn by name: the party, a tab, a sheet, the map.

    @pane
    def sheet(board: Board, asked: Asked) -> str | None:
        ...

The page asks for one as `sheet?who=3`. It is None if there is no longer such a thing to draw.
"""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl

from events.registry import Registry
from tracker.gm_screen.board import Board
from tracker.text import clean


class Query:
    """What a page asks of a pane, as in `who=3&filter=gua`. Anything misshapen counts as absent."""

    def __init__(self, query: str = "") -> None:
        self._values = dict(parse_qsl(query))

    def text(self, key: str) -> str:
        return clean(self._values.get(key, ""))

    def number(self, key: str, default: int = 0) -> int:
        typed = self.text(key)
        return int(typed) if re.fullmatch("[0-9]{1,18}", typed) else default


Pane = Callable[[Board, Query], str | None]
PANES = Registry[str, Pane]()


def pane(draw: Pane) -> Pane:
    """Decorator: register a pane, under its function's name."""
    PANES[draw.__name__] = draw
    return draw
