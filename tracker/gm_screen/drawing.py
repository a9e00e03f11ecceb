"""Keeping a page up to date: the parts that it must draw again, as HTML."""

import hashlib
from typing import Any

from attrs import field, frozen
from attrs.validators import max_len

from tracker.gm_screen import evening
from tracker.gm_screen.board import TABS, Board
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.evening import EntryCard
from tracker.gm_screen.panes import PANES, Query
from tracker.recap import pages
from tracker.views.journal import MARKS
from tracker.voice import Voice, voiced

ALWAYS_IN_VIEW = ("where", "ending", "party", "waiting")  # panes, each in the element of that id
LONGEST_VIEW = 2_000  # characters


@frozen
class Showing:
    """What a page already shows."""

    at: int = 0  # the id of the latest operation (a line of play, an undo…) that it has drawn
    edition: str = ""  # what `edition` gave when it was drawn
    tab: str = "fight"
    # What the GM has chosen to look at in the tabs, such as `days=7&to=3`.
    view: str = field(default="", validator=max_len(LONGEST_VIEW))


def part(template: str, **context: Any) -> str:
    return pages.render(f"screen/{template}.html", **context)


def edition(desk: Desk) -> str:
    """A token that changes with whatever would make an old entry read differently."""
    state = desk.campaign.state
    # `desk.opening` is a random token, which is new each time that the campaign is opened.
    wording = (desk.opening, state.language, state.renamed, state.known_as, state.calendar)
    return hashlib.sha256(repr(wording).encode()).hexdigest()[:12]


def parts(desk: Desk, voice: Voice, showing: Showing) -> dict[str, str | None]:
    """The HTML of the panes that surround the log, by element id. Only the open tab is drawn."""
    board = Board(desk, voice)
    asked = Query(showing.view)
    drawn = {name: PANES[name](board, asked) for name in ALWAYS_IN_VIEW}
    tab = showing.tab if showing.tab in TABS else "fight"
    drawn["tab"] = PANES[tab](board, asked)
    return drawn


def update(desk: Desk, showing: Showing) -> dict[str, Any]:
    """All that a page needs to catch up. It gets only the new entries, if that is enough."""
    campaign = desk.campaign
    present_edition = edition(desk)
    added = None  # None means that the page must draw its whole log again
    if showing.edition == present_edition:
        added = evening.added_since(campaign, showing.at)
    with voiced(campaign.state):
        return {
            "at": campaign.last.id,
            "edition": present_edition,
            "language": campaign.state.language,
            "length": campaign.story.length,
            "has_a_fight": campaign.state.fight is not None,
            "tab": showing.tab,
            "view": showing.view,
            "parts": parts(desk, campaign.voice, showing),
            "anew": added is None,
            "entries": entries(evening.latest(campaign) if added is None else added),
        }


def entries(written: list[EntryCard]) -> str:
    return part("entries", entries=written, marks=MARKS)
