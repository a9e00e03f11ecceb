"""Everything else that can be done."""

from tracker.gm_screen.board import Board
from tracker.gm_screen.panes import Asked, pane


@pane
def finder(board: Board, asked: Asked) -> str:
    return board.draw("finder")
