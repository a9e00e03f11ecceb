"""The campaign as the players' server follows it, while the GM writes to it from another process.

The file is kept open read-only, and each page is worded once for each change. A player's tap is the
only thing that is written, through a second connection that is opened for it.

These terms recur:

- A token is the secret part of a page's address, and says whose page it is. `Links` keeps them.
- Each player has a token. So has the table as a whole: its owner is `TABLE`, and it only reads.
- A page has a part that everyone shares, a `TablePage`. A player's also has their own `seat`.
- `campaign.known` is the state as the players know it, with no secret. Pages are made from it.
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
from replay.state import State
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
_NEVER = -math.inf  # as a time: longer ago than any other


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
        own = seat(campaign, who, token, lately=shared.lately)
        # If the party has split, a player is shown the place and supplies of their own part of it.
        shared = for_their_band(shared, campaign.known, who)
        title = own.card.name  # their character's
    markup = pages.render("table.html", table=shared, seat=own, title=title)
    return View(markup, title, campaign.known.language)


def _neighbours(known: State, ranks: range) -> list[int]:
    """Return the numbers of the sessions just before and just after those, where they exist."""
    previous_rank = ranks.start - 1
    next_rank = ranks.stop
    existing = [rank for rank in (previous_rank, next_rank) if 1 <= rank <= known.session.rank]
    return [number_of(known, rank) for rank in existing]


class Source:
    """The pages of one campaign, and its players' taps, for all of the server's threads.

    One lock lets a single thread at a time read the campaign, or open its file. On POSIX, closing
    any handle on a file drops all of the process's locks on it, including another thread's.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._open = ExitStack()  # closes the campaign
        self._campaign: Campaign | None = None
        self._looked_at = 0.0  # when the file was last checked for new lines
        self._checksum = ""  # of the log's latest row, when the two caches below were emptied
        self._table: TablePage | None = None  # the part of the page that everyone shares
        self._views: dict[str, View] = {}  # by token
        self._earlier: dict[int, Session] = {}  # a cache of past sessions, which `table` fills
        self._visits: dict[CharacterId, float] = {}  # when each one's visit was last noted
        self.language = language()  # the campaign's, as last read
        weakref.finalize(self, self._open.close)

    @contextmanager
    def _following(self, at_once: bool = False) -> Iterator[tuple[Campaign, Links]]:
        """Take the lock, and yield the campaign and its tokens, with its language and calendar set.

        The campaign may be up to `GLANCE_SECONDS` out of date, unless it is wanted `at_once`. Any
        trouble with the file, a damaged row included, is raised as a `Refusal`.
        """
        with self._lock, speaking(self.language):
            try:
                with explained(self._path, suspect_rows=True):
                    campaign = self._up_to_date(at_once)
                    with voiced(campaign.known):
                        yield campaign, self._links
            except Refusal as refusal:
                # `Declined` only turns down a player's tap. After any other refusal, the file may
                # have been replaced, so it is closed, and the next request opens it afresh.
                if not isinstance(refusal, Declined):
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
    def _owner_or_raise(campaign: Campaign, links: Links, token: str) -> CharacterId:
        players = (character.id for character in campaign.known.players)
        who = links.owner_of(token, players)
        if who is None:
            raise EndedLink
        return who

    def owner_of(self, token: str) -> CharacterId:
        """Return whose token that is: a player character's id, or `TABLE`.

        Raises `EndedLink` if it is nobody's.
        """
        with self._following() as (campaign, links):
            return self._owner_or_raise(campaign, links, token)

    def version(self) -> str:
        """A text that changes with each line that is written."""
        with self._following():
            return self._checksum

    def sheet(self, token: str) -> str | None:
        """A page with only that player's sheet. None for the table's token."""
        with self._following(at_once=True) as (campaign, links):
            who = self._owner_or_raise(campaign, links, token)
            own = campaign.known.characters.get(who)
            return handout.page(Voice.of(campaign.known), own, home="./") if own else None

    def view(self, token: str, at_once: bool = False) -> View:
        """That token's page as things stand. It also notes the visit, for the GM to see."""
        with self._following(at_once) as (campaign, links):
            who = self._owner_or_raise(campaign, links, token)
            since_last_noted = time.monotonic() - self._visits.get(who, _NEVER)
            if since_last_noted > VISIT_SECONDS:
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
                self._owner_or_raise(followed, links, token)  # anyone with a token may read it
                campaign = stack.enter_context(Campaign.open(self._path, "read_only"))
            known = campaign.known
            # A session's rank is its position in the story, from 1. Its number is what the GM calls
            # it, and several sessions in a row may share one.
            ranks = ranks_of(known, number)
            if not ranks:
                return None
            with voiced(known):
                built = build_recap(campaign, number, Options(replayable=True))
                others = _neighbours(known, ranks)  # which the page links to
                return "".join(pages.html(built, home="../", others=others))

    def act(self, token: str, tap: Tap) -> str:
        """Play a tap from a player's phone, and return what it did, in a player's words.

        A phone sends a tap again if it gets no answer. The tap's `key` shows that it is the same
        one, so it is played only once.
        """
        with self._following(at_once=True) as (followed, links):
            who = self._owner_or_raise(followed, links, token)
            with Campaign.open(self._path) as campaign:
                door = Door(campaign, tool_dice())  # which plays and stores lines
                # `move_for` turns the tap into a line, once the door has the write lock.
                played = door.play_for(who, tap.key, lambda now: move_for(now, who, token, tap))
                self._looked_at = 0.0  # so that the next page is up to date
                if not once.still_stands(campaign, played):  # it was played before, then undone
                    return _("That arrived, and the GM has since taken it back.")
                # `played` is a row of the log. Its `tip` is where the story ended once it was
                # written, which is at the tap's own entry.
                entry = campaign.story.entry(campaign.log.link(played.tip))
                return what_it_did(Voice.of(campaign.known), entry)
