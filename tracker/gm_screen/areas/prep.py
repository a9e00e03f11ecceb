"""The Prep tab: cues, tables and clocks."""

from tracker.gm_screen.board import AT_FIRST, Board, shortened
from tracker.gm_screen.panes import Asked, pane


@pane
def prep(board: Board, asked: Asked) -> str:
    most = asked.number("prepared", AT_FIRST)
    return board.draw(
        "prep",
        cues=shortened(list(board.state.preps), most),
        tables=shortened(list(board.state.tables.values()), most),
        most=most,
    )
