"""The players' links, who is connected, and a look at what they see."""

from collections.abc import Iterator

import segno
from attrs import frozen
from markupsafe import Markup

from events.ids import CharacterId, Id
from tracker.discord.channel import Channel
from tracker.gm_screen.board import Board
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.recap import pages
from tracker.voice import voiced
from tracker.web import server
from tracker.web.invitations import BORDER
from tracker.web.links import TABLE, Address
from tracker.web.source import view_for
from tracker.web.table import table


@frozen
class Invitation:
    """The link to one player's page, or to the page that the whole table shares."""

    who: CharacterId
    name: str
    is_connected: bool
    url: str  # empty while no page is served
    renewing: Draft  # the command that replaces this link with a new one

    @property
    def code(self) -> str:
        """A QR code, as an image's address."""
        symbol = segno.make(self.url, micro=False, error="L")
        return str(symbol.svg_data_uri(scale=5, border=BORDER, dark="#000", light="#fff"))


@pane
def players(board: Board, asked: Query) -> str:
    address = server.answering(board.desk.links)  # None while no page is served
    return board.draw(
        "players",
        address=address,
        invitations=list(invitations(board.desk, address)),
        is_posting=Channel(board.campaign).subscription is not None,
    )


@pane
def seen(board: Board, asked: Query) -> str:
    """Draw the frame in which the GM looks at one player's page, or else at the table's."""
    who = CharacterId(Id(asked.number("who")))
    if who not in board.campaign.known.characters:
        who = TABLE
    name = _("The table (reads only)") if who == TABLE else board.campaign.name_of(who)
    return board.draw("seen", who=who, name=name, at=board.campaign.last.id)


def invitations(desk: Desk, address: Address | None) -> Iterator[Invitation]:
    """Yield the table's invitation, whose page can only be read, and then each player's."""
    links = desk.links
    names = {each.id: each.name for each in desk.campaign.state.players}
    for who in (TABLE, *names):
        yield Invitation(
            who=who,
            name=names.get(who, _("The table (reads only)")),
            is_connected=bool(address) and links.is_connected(who),
            url=links.url(who, address) if address else "",
            renewing=Draft.of("invite", who=names.get(who), new="new"),
        )


def as_seen_by(desk: Desk, who: CharacterId) -> str:
    """That player's page, made as it is for them. It has no script, so nothing on it acts."""
    campaign = desk.campaign
    with voiced(campaign.known):
        view = view_for(campaign, table(campaign, {}), who, "")
        return pages.render("screen/seen.html", view=view, markup=Markup(view.markup), script="")
