"""The campaign as the players' server follows it, while the GM writes to it from another process.

The file is opened read-only, and each page is worded once for each change. A token is the secret
part of a link, and says whose page it is.
"""

import hashlib
import math
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock

from attrs import frozen

from events.ids import CharacterId
from replay.frame import Session, number_of, ranks_of
from tracker.door import once
from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.i18n import _, language, speaking
from tracker.recap import handout, pages
from tracker.recap.build import Options, build_recap
from tracker.refusal import Declined, Refusal
from tracker.voice import Voice, voiced
from tracker.web.links import TABLE, VISIT_SECONDS, Links
from tracker.web.moves import Tap, move_for
from tracker.web.plainly import what_it_did
from tracker.web.seat import seat
from tracker.web.table import TablePage, for_their_band, table

GLANCE_SECONDS = 0.04  # between two looks at the file, however many phones ask


class EndedLink(Exception):
    """The token is nobody's: its link was ended, or never existed."""


@frozen
class View:
    """One page's body."""

    markup: str
    title: str
    language: str

    @cached_property
    def tag(self) -> str:
        """A hash by which a phone says which view it shows.

        It is of the markup alone, so that a secret line changes nothing that a phone can see.
        """
        return hashlib.sha256(self.markup.encode()).hexdigest()[:24]


def view_for(campaign: Campaign, shared: TablePage, who: CharacterId, token: str) -> View:
    """The page of `who`: the part that everyone shares and, for a player, their own seat."""
    if who == TABLE:
        own = None
        title = _("At the table")
    else:
        own = seat(campaign, who, token, shared.lately)
        shared = for_their_band(shared, campaign.known, who)
        title = own.card.name
    markup = pages.render("table.html", table=shared, seat=own, title=title)
    return View(markup, title, campaign.known.language)


class Source:
    """The pages of one campaign, and its players' taps, for all of the server's threads.

    Files are opened one thread at a time, since closing any handle drops the process's locks.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._open = ExitStack()  # closes the campaign
        self._campaign: Campaign | None = None
        self._looked_at = 0.0  # when the file was last checked for new lines
        self._checksum = ""  # of the latest operation, which the table and the views are for
        self._table: TablePage | None = None  # the part of the page that everyone shares
        self._views: dict[str, View] = {}  # by token
        self._earlier: dict[int, Session] = {}  # `table` keeps past sessions here
        self._visits: dict[CharacterId, float] = {}  # when each was last noted
        self.language = language()  # the campaign's, as last read
        weakref.finalize(self, self._open.close)

    @contextmanager
    def _following(self, at_once: bool = False) -> Iterator[tuple[Campaign, Links]]:
        """Hold the lock, and give the campaign and its links, with its language in force.

        The campaign may be up to `GLANCE_SECONDS` out of date, unless it is wanted `at_once`.
        """
        with self._lock, speaking(self.language):
            try:
                with explained(self._path, suspect_rows=True):
                    campaign = self._up_to_date(at_once)
                    with voiced(campaign.known):
                        yield campaign, self._links
            except Refusal as refusal:
                if not isinstance(refusal, Declined):  # the file may have been replaced
                    self._close()
                raise

    def _close(self) -> None:
        self._campaign = None
        self._earlier = {}
        self._open.close()

    def _up_to_date(self, at_once: bool) -> Campaign:
        """Open the campaign or catch up with it. If it has changed, forget the pages."""
        if self._campaign is None:
            self._campaign = self._open.enter_context(Campaign.open(self._path, "read_only"))
            self._links = Links(self._campaign)
        elif at_once or time.monotonic() - self._looked_at > GLANCE_SECONDS:
            self._campaign.catch_up()
        else:
            return self._campaign
        campaign = self._campaign
        self._looked_at = time.monotonic()
        if campaign.last.checksum != self._checksum:
            self._checksum = campaign.last.checksum
            self._table = None
            self._views = {}
        self.language = campaign.known.language
        return campaign

    @staticmethod
    def _holder(campaign: Campaign, links: Links, token: str) -> CharacterId:
        players = (character.id for character in campaign.known.players)
        who = links.holder(token, players)
        if who is None:
            raise EndedLink
        return who

    def holder(self, token: str) -> CharacterId:
        """Whose token that is: a player character's, or `TABLE`. Raises `EndedLink` if nobody's."""
        with self._following() as (campaign, links):
            return self._holder(campaign, links, token)

    def version(self) -> str:
        """A text that changes with each line that is written."""
        with self._following():
            return self._checksum

    def sheet(self, token: str) -> str | None:
        """A page with only that player's sheet. None for the table's token."""
        with self._following(at_once=True) as (campaign, links):
            own = campaign.known.characters.get(self._holder(campaign, links, token))
            return handout.page(Voice.of(campaign.known), own, home="./") if own else None

    def view(self, token: str, at_once: bool = False) -> View:
        """That token's page as things stand. It also notes the visit, for the GM to see."""
        with self._following(at_once) as (campaign, links):
            who = self._holder(campaign, links, token)
            if time.monotonic() - self._visits.get(who, -math.inf) > VISIT_SECONDS:
                self._visits[who] = time.monotonic()
                links.note_visit(who)
            if token not in self._views:
                self._table = self._table or table(campaign, self._earlier)
                self._views[token] = view_for(campaign, self._table, who, token)
            return self._views[token]

    def recap(self, token: str, number: int) -> str | None:
        """The page of that session's recap, or None if there is no such session.

        It is built on a connection of its own, so that a long one holds up no phone.
        """
        with ExitStack() as stack:
            with self._following(at_once=True) as (followed, links):
                self._holder(followed, links, token)
                campaign = stack.enter_context(Campaign.open(self._path, "read_only"))
            known = campaign.known
            ranks = ranks_of(known, number)  # a rank is a session's position in the story, from 1
            if not ranks:
                return None
            with voiced(known):
                built = build_recap(campaign, number, Options(replayable=True))
                before_and_after = (ranks.start - 1, ranks.stop)
                others = [
                    number_of(known, rank)
                    for rank in before_and_after
                    if 1 <= rank <= known.session.rank
                ]
                return "".join(pages.html(built, home="../", others=others))

    def act(self, token: str, tap: Tap) -> str:
        """Play that tap, and return what it did, in a player's words.

        Sent again, it does nothing more, and says the same.
        """
        with self._following(at_once=True) as (followed, links):
            who = self._holder(followed, links, token)
            with Campaign.open(self._path) as campaign:
                door = Door(campaign, tool_dice())
                played = door.play_for(who, tap.key, lambda now: move_for(now, who, token, tap))
                self._looked_at = 0.0  # so that the next page is up to date
                if not once.still_stands(campaign, played):
                    return _("That arrived, and the GM has since taken it back.")
                entry = campaign.story.entry(campaign.log.link(played.tip))
                return what_it_did(Voice.of(campaign.known), entry)
