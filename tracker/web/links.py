"""The links to a campaign's pages, which are the only keys to them.

They are kept in the GM's own user folder. So none is in the campaign, nor in any
copy, fork or export of it, and going back to a backup revives none that was ended. A link is
filed under the line that made its character: after an undo, another may get the same id.

A token is the random part of a link. Each player character has one, and so has the table as a
whole.
"""

import hashlib
import hmac
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from attrs import frozen

from events.ids import CharacterId, Id
from tracker import shelf, state_folder
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal
from tracker.web.reach import LOOPBACK, Reach

TABLE = CharacterId(Id(0))  # stands in for a character, for the table's read-only link
TOKEN_BYTES = 15
VISIT_SECONDS = 2  # how often an open page is noted as visited
GONE_SECONDS = 6  # a page that has not been noted for so long counts as closed
_HOUR_SECONDS = 3600


@frozen
class Address:
    """Where the pages are served, and to whom."""

    hosts: tuple[str, ...]  # the likeliest first
    port: int
    reach: Reach

    @property
    def root(self) -> str:
        """What every link begins with."""
        return self.reach.public or f"http://{self.hosts[0]}:{self.port}"


def folder_of(campaign: Campaign, kind: str) -> Path:
    """The folder for that kind of data on this campaign, in the user's own folder.

    It is named from both the file's path and the campaign's identity, so a copy or a fork has
    another.
    """
    identity = f"{shelf.real(campaign.path).as_uri()} {campaign.story.identity}"
    name = hashlib.sha256(identity.encode()).hexdigest()[:32]
    return state_folder.path() / kind / name


class Links:
    """A campaign's tokens, the address that it was last served at, and who has visited.

    Each is a small file of its own, so that two programs never overwrite each other's.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._folder = folder_of(campaign, "links")

        @cache
        def file_of(who: CharacterId) -> str:
            """The name of the file that holds their token."""
            if who == TABLE:
                return str(who)
            return f"{who}-{campaign.identity_of(who)}"

        self._file_of = file_of

    def token(self, who: CharacterId) -> str:
        """The secret part of their link. It is made when it is first needed."""
        if token := self._read(self._file_of(who)):
            return token
        self.replace(who)
        return self._read(self._file_of(who))

    def replace(self, who: CharacterId) -> None:
        """Give them a new token, which ends their old link."""
        self._write(self._file_of(who), secrets.token_urlsafe(TOKEN_BYTES))

    def owner_of(self, token: str, among: Iterable[CharacterId]) -> CharacterId | None:
        """Whose token that is: the table's, or one of those characters'. None if it is nobody's."""
        for who in (TABLE, *among):
            stored = self._read(self._file_of(who))
            if stored and hmac.compare_digest(stored.encode(), token.encode()):
                return who
        return None

    @property
    def address(self) -> Address | None:
        """Where the pages were last served, if they ever were. It reads what `now_at` wrote."""
        match self._read("address").split():
            case [port, "public", url] if port.isdecimal():
                return Address((LOOPBACK,), int(port), Reach(public=url))
            case [port, "lan" | "chosen" | "local" as how, *hosts] if port.isdecimal() and hosts:
                reach = Reach(lan=how != "local", host=hosts[0] if how == "chosen" else "")
                return Address(tuple(hosts), int(port), reach)
        return None

    def now_at(self, address: Address) -> None:
        """Remember that address, as a line such as `8033 lan 192.168.1.20 10.0.0.2`."""
        reach = address.reach
        if reach.public:
            where = ["public", reach.public]
        elif reach.host:
            where = ["chosen", *address.hosts]
        elif reach.lan:
            where = ["lan", *address.hosts]
        else:
            where = ["local", *address.hosts]
        self._write("address", " ".join([str(address.port), *where]))

    def note_visit(self, who: CharacterId) -> None:
        """Note that their page is open, so that the GM sees who is connected.

        A failure to do so is no reason to refuse the page.
        """
        with suppress(OSError):
            (self._folder / f"visit-{who}").touch(0o600)

    def was_just_visited(self) -> bool:
        """Whether anyone has had a page open within the hour."""
        with suppress(OSError):
            visits = (file.stat().st_mtime for file in self._folder.glob("visit-*"))
            return time.time() - max(visits, default=0) < _HOUR_SECONDS
        return False

    def is_connected(self, who: CharacterId) -> bool:
        with suppress(OSError):
            return time.time() - (self._folder / f"visit-{who}").stat().st_mtime < GONE_SECONDS
        return False

    def url(self, who: CharacterId, address: Address) -> str:
        return f"{address.root}/{self.token(who)}/"

    def _read(self, name: str) -> str:
        with suppress(OSError, ValueError):
            return (self._folder / name).read_text(encoding="ascii").strip()
        return ""

    def _write(self, name: str, text: str) -> None:
        """Replace that file whole, through a temporary one. Only this user may read it."""
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            with Drafts(mode=0o600) as drafts:
                drafts.write(self._folder / name, [text])
                drafts.move_into_place()
        except OSError:
            raise Refusal(
                _("The players' links can't be kept in {path}.", path=self._folder.parent),
                state_folder.way_out(),
            ) from None
