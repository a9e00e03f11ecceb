"""What is round the columns: the time and the place, the session's buttons, and what is waiting."""

from attrs import evolve

from events.ids import NO_ENTRY, EntryId
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Asked, pane
from tracker.text import clean
from tracker.views import cards
from tracker.views.panels import CHARACTER_PANELS, STORY_PANELS

FRESH = 6  # entries: an Effort is offered for so long after a roll
MOST_ROWS = 10_000


@pane
def where(board: Board, asked: Asked) -> str:
    state = board.state
    session = cards.session_status(state) if state.session.rank else ""
    parts = (state.band.name, cards.place_title(state), cards.scene_title(state))
    return board.draw(
        "where",
        name=clean(board.campaign.path.stem),
        session=session,
        parts=[part for part in parts if part],
    )


@pane
def ending(board: Board, asked: Asked) -> str:
    return board.draw("ending")


@pane
def waiting(board: Board, asked: Asked) -> str:
    """Above the Line box: what the GM owes, or may want to do next."""
    return board.draw("waiting", efforts=_efforts(board))


@pane
def whole_list(board: Board, asked: Asked) -> str | None:
    """A panel of which a tab shows only the start."""
    panel = STORY_PANELS.named.get(asked.text("panel"))
    if panel is None or panel.place != "row":
        return None
    return board.draw("whole_list", heading=board.heading(panel.name, MOST_ROWS))


def _efforts(board: Board) -> list[Button]:
    """For those who have just rolled, while they may."""
    fresh = _fresh_roll(board.campaign)
    buttons = []
    for roller in board.state.party:
        if not (roller.latest and roller.latest.rolled.roll == fresh):
            continue
        for item in CHARACTER_PANELS.named["effort"].items(board.voice, roller):
            if item.value is True:
                for button in board.buttons.acts(item):
                    buttons.append(evolve(button, label=words.labelled(button.label, roller.name)))
    return buttons


def _fresh_roll(campaign: Campaign) -> EntryId:
    """The latest roll, if it is one of the latest few entries and no time has passed since."""
    rolled = campaign.state.last_roll
    if not rolled or campaign.state.session.ended:
        return NO_ENTRY
    story = campaign.story
    link = story.link_of(rolled.roll)
    is_fresh = story.length - link.depth < FRESH and link.clock == campaign.state.clock
    return rolled.roll if is_fresh else NO_ENTRY
