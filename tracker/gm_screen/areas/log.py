"""What the log asks for apart: the buttons that one of its entries still offers."""

from tracker.gm_screen import evening
from tracker.gm_screen.board import Board
from tracker.gm_screen.panes import Query, pane


@pane
def still_offered(board: Board, asked: Query) -> str:
    """The buttons of the entry at a depth, such as Stabilise, less those that no longer apply."""
    depth = asked.number("entry")
    cards = evening.latest(board.campaign, before=depth + 1, after=max(0, depth - 1))
    return board.draw("still_offered", offers=cards[0].lasting_offers if cards else [])
