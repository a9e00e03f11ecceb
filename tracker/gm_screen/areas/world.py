"""The World tab: people, places and topics."""

from typing import NamedTuple

from tracker.gm_screen.board import AT_FIRST, Board, shortened
from tracker.gm_screen.panes import Asked, pane
from tracker.i18n import _


class Subject(NamedTuple):
    name: str
    is_secret: bool


@pane
def world(board: Board, asked: Asked) -> str:
    topics = list(reversed(board.state.topics.values()))
    cast = reversed(board.state.characters.values())
    kinds = {
        _("People"): [Subject(each.name, each.secret) for each in cast if not each.player],
        _("Places"): [Subject(each.name, each.secret) for each in topics if each.is_place],
        _("Topics"): [Subject(each.name, each.secret) for each in topics if not each.is_place],
    }
    most = asked.number("subjects", AT_FIRST)
    lists = {title: shortened(every, most) for title, every in kinds.items() if every}
    return board.draw("world", lists=lists, most=most)
