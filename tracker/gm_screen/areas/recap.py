"""The recap, with its formats: to read, copy, save or print."""

from attrs import evolve, frozen

from replay.frame import number_of
from tracker.engine.campaign.campaign import Campaign
from tracker.gm_screen.board import Board
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_
from tracker.recap import export, pages
from tracker.recap.build import build_recap, session_ranks
from tracker.recap.commands.actions import recap_name
from tracker.recap.discord import discord
from tracker.recap.model import Recap
from tracker.refusal import Refusal

FORMATS = {
    "html": N_("Page"),
    "markdown": "Markdown",
    "text": N_("Text"),
    "discord": "Discord",
    "partylog": "Partylog",
    "obsidian": "Obsidian",
}
_ENDINGS = {"html": ".html", "markdown": ".md", "partylog": "-partylog.md"}
SESSIONS_OFFERED = 200
_NOT_GIVEN = -1


@frozen
class RecapWanted:
    """The recap that the page asks for, as in `format=discord&session=3&message=2`."""

    form: str
    session: int | str | None  # a number, "all", or None for the latest
    gm: bool  # with the secrets
    message: int  # in the Discord format: which of its messages, from 1; or 0 for all

    @classmethod
    def of(cls, asked: Query) -> "RecapWanted":
        form = asked.text("format")
        return cls(
            form=form if form in FORMATS else "html",
            session=_session(asked),
            gm=bool(asked.text("gm")),
            message=asked.number("message"),
        )

    @property
    def _readable(self) -> str:
        """The format to show. Obsidian's is a folder of files, so Markdown is shown for it."""
        return "markdown" if self.form == "obsidian" else self.form

    def built(self, campaign: Campaign) -> Recap:
        return build_recap(campaign, self.session, export.options_for(self._readable, self.gm))

    def text(self, campaign: Campaign, is_for_the_pane: bool = False) -> str:
        """Write the recap. In the pane, a page has the screen's fonts. A saved one needs none."""
        if self.form == "html" and is_for_the_pane:
            return "".join(pages.html(self.built(campaign), has_fonts=True))
        if self.form == "discord" and self.message:
            messages = discord(self.built(campaign))
            return messages[self.message - 1] if self.message <= len(messages) else ""
        return "".join(export.pieces(self.built(campaign), self._readable))

    def file_name(self, campaign: Campaign) -> str:
        return recap_name(campaign, self.session, self.gm) + _ENDINGS.get(self._readable, ".txt")


def _session(asked: Query) -> int | str | None:
    if asked.text("session") == "all":
        return "all"
    number = asked.number("session", _NOT_GIVEN)
    return None if number == _NOT_GIVEN else number


@pane
def recap(board: Board, asked: Query) -> str:
    campaign = board.campaign
    wanted = RecapWanted.of(asked)
    plain = ""  # the HTML recap as plain text, for the Copy button
    messages = 1
    trouble = ""
    try:
        if wanted.form == "html":
            plain = evolve(wanted, form="text").text(campaign)
        if wanted.form == "discord":
            messages = len(discord(wanted.built(campaign)))
        session_ranks(campaign.state, wanted.session)  # refuses a session that does not exist
    except Refusal as refusal:
        trouble = refusal.message
    latest_first = range(campaign.state.session.rank, 0, -1)[:SESSIONS_OFFERED]
    return board.draw(
        "recap",
        wanted=wanted,
        formats=FORMATS,
        sessions=[number_of(campaign.state, rank) for rank in latest_first],
        count=messages,
        trouble=trouble,
        at=campaign.last.id,  # in the preview's address, which so changes with each line
        plain=plain,
    )
