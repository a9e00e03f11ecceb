"""The Road tab, and the map."""

from typing import Any

from events.ids import Id
from tracker.features.routes.atlas import atlas
from tracker.gm_screen.areas.outlook import HORIZONS, RoadAhead, road_ahead
from tracker.gm_screen.board import Board, BoardItem
from tracker.gm_screen.panes import Asked, pane
from tracker.views.panels import story_items


@pane
def road(board: Board, asked: Asked) -> str:
    items = story_items(board.voice, "routine") + story_items(board.voice, "uses")
    routine = [BoardItem(item.text, board.buttons.acts(item)) for item in items]
    return board.draw("road", routine=routine)


@pane
def ahead(board: Board, asked: Asked) -> str:
    """The map and the forecast, which the page asks for apart, so that no tap waits for them."""
    days = min(max(1, asked.number("days", 7)), HORIZONS[-1])
    return board.draw("ahead", days=days, horizons=HORIZONS, **_drawn(board, asked, days))


@pane
def large_map(board: Board, asked: Asked) -> str:
    return board.draw("large_map", **_drawn(board, asked, days=1))


def _drawn(board: Board, asked: Asked, days: int) -> dict[str, Any]:
    outlook = RoadAhead(None, 0, [], [], [])
    if board.state.fed:
        outlook = road_ahead(board.voice, days, Id(asked.number("to")))
    way = outlook.choices[0].way if outlook.choices else ()
    return {"road": outlook, "atlas": atlas(board.voice, way)}
