"""The edges of the GM's screen: the time and place, the session's buttons, and what is waiting.

A `@pane` function draws one piece of the page. A panel is a list of items that a feature supplies.
The Line box is where the GM types commands.
"""

import re
from collections.abc import Iterator
from itertools import islice

from attrs import evolve, frozen

from events.fight import FightEnded
from events.frame import SceneStarted
from events.ids import NO_ENTRY, EntryId, creating_entry
from events.travel import BY_THE_ROUTINE
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.bands.panels import called
from tracker.gm_screen.areas.fight_lately import has_lapsed
from tracker.gm_screen.areas.fight_menus import fight_button
from tracker.gm_screen.board import AT_FIRST, Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.text import clean
from tracker.views import cards
from tracker.views.answer import in_short
from tracker.views.panels import CHARACTER_PANELS, STORY_PANELS, ranked

FRESH = 6  # an Effort (a reroll) is offered while the roll is among so many latest entries
MOST_ROWS = 10_000
WAITS_FOR_THE_PLAYERS = ("asked",)  # panels whose button is not the GM's next thing to do
# The panel that is listed first, since a stopped camp is newer than any stopped journey or arrival.
LATEST = "stopped_camp"
_HINT = re.compile(r"\s*[:.;]\s+`.*")  # from ": `travel on`" to the end

MOST_FLAGGED = 3  # flagged entries that are named above the Line box


@frozen
class Waiting:
    """One thing that waits, above the Line box."""

    title: str
    text: str
    is_secret: bool
    buttons: list[Button]
    is_next: bool  # it may be the GM's next step. The first such row's button is highlighted
    regardless: list[Button]  # the same journey or camp, with nothing to stop it


@pane
def where(board: Board, asked: Query) -> str:
    """Draw the campaign's name, the session, and the present band, place and scene."""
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
def ending(board: Board, asked: Query) -> str:
    """Draw the buttons for the recap, and for starting or ending a session."""
    return board.draw("ending")


@pane
def waiting(board: Board, asked: Query) -> str:
    """Above the Line box: what the GM owes, or may want to do next."""
    flagged = {}
    for number in islice(board.state.flagged, MOST_FLAGGED):
        flagged[number] = in_short(board.campaign, board.campaign.entry(number), board.state)
    rows = list(_what_waits(board))
    return board.draw(
        "waiting", rows=rows, efforts=_efforts(board), flagged=flagged, ahead=_sending_ahead(board)
    )


@pane
def whole_list(board: Board, asked: Query) -> str | None:
    """Draw all the items of one panel, of which a tab shows only the first few."""
    panel = STORY_PANELS.named.get(asked.text("panel"))
    if panel is None or panel.place != "row":
        return None
    return board.draw("whole_list", heading=board.heading(panel.name, MOST_ROWS))


def _what_waits(board: Board) -> Iterator[Waiting]:
    """Yield the items of the panels that features want above the Line box.

    Before them comes the offer to end a fight that seems to have been forgotten.
    """
    if has_lapsed(board):
        yield Waiting(
            title="",
            text=_("Time has passed, and the players still see a fight under way."),
            is_secret=False,
            buttons=fight_button(board, _("End the fight"), "flag", way="end"),
            is_next=True,
            regardless=[],
        )
    for panel in sorted(STORY_PANELS, key=lambda panel: panel.name != LATEST):
        if panel.on_screen != "waiting":
            continue
        items = [item for item in ranked(panel.items(board.voice)) if item.detail or item.brief]
        for item in items[:AT_FIRST]:
            buttons = [_opening_its_form_if_blank(button) for button in board.buttons.acts(item)]
            yield Waiting(
                title=panel.title_in(board.voice),
                text=item.detail or _less_its_hint(item.brief),
                is_secret=item.secret,
                buttons=buttons,
                is_next=bool(buttons) and panel.name not in WAITS_FOR_THE_PLAYERS,
                regardless=_forced_journeys(board, buttons),
            )


def _opening_its_form_if_blank(button: Button) -> Button:
    """Make a button with no values open its form, so that the GM sees the defaults first."""
    return evolve(button, opens_its_card=not button.draft.values)


def _less_its_hint(brief: str) -> str:
    """Cut off the clause that tells a typist what to type, as in "…to go: `travel on`"."""
    return _HINT.sub(".", brief)


def _forced_journeys(board: Board, buttons: list[Button]) -> list[Button]:
    """Return the button that goes on with a journey or a camp, and lets nothing stop it."""
    forced = []
    for button in buttons:
        if button.draft.command == "camp":
            forced += board.buttons.forced(button, _("Camp to the end, come what may"))
        elif button.draft.command in BY_THE_ROUTINE:
            forced += board.buttons.forced(button, _("Go all the way, come what may"))
    return forced


@frozen
class SendingAhead:
    """The two drafts that send a new band (a part of a split party) on its way.

    `switch` makes the table follow a band that stays behind, and then `send` sends the new one.
    """

    name: str
    switch: Draft
    send: Draft


def _sending_ahead(board: Board) -> SendingAhead | None:
    """Offer to send the band somewhere, if the latest entry made it and a route could take it."""
    state = board.state
    others = [band for band in state.bands if band is not state.band]
    beside_it = [band for band in others if band.spot == state.band.spot]
    if not (beside_it and state.routes and state.band.name):
        return None
    latest_entry = board.campaign.next_entry - 1
    if creating_entry(state.band.id) != latest_entry:
        return None
    switch = Draft.of("switch", band=called(state, beside_it[0]))
    return SendingAhead(state.band.name, switch, Draft.of("send", band=state.band.name))


def _efforts(board: Board) -> list[Button]:
    """Make an Effort button for each player character who has just rolled, and may reroll."""
    fresh = _fresh_roll(board.campaign)
    buttons = []
    for roller in board.state.party:
        if not (roller.latest and roller.latest.rolled.roll == fresh):
            continue
        for item in CHARACTER_PANELS.named["effort"].items(board.voice, roller):
            if item.value is True:  # the item that says that an Effort is available
                for button in board.buttons.acts(item):
                    buttons.append(evolve(button, label=words.labelled(button.label, roller.name)))
    return buttons


def _fresh_roll(campaign: Campaign) -> EntryId:
    """Return the latest roll's entry if it is one of the latest few, or else `NO_ENTRY`.

    It is not fresh if time has passed since, or a fight or a scene has ended.
    """
    rolled = campaign.state.last_roll
    if not rolled or campaign.state.session.ended:
        return NO_ENTRY
    story = campaign.story
    link = story.link_of(rolled.roll)  # the roll's place in the story
    entries_since = story.length - link.depth
    if entries_since >= FRESH or link.clock != campaign.state.clock:
        return NO_ENTRY
    for later in story.links(link.depth):
        if story.outline(later, [FightEnded, SceneStarted]):  # that entry's events of these kinds
            return NO_ENTRY
    return rolled.roll
