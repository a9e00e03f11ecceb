"""The links to a campaign's pages, which are the only keys to them.

They are kept in the GM's own user folder. So none is in the campaign, nor in any
copy, fork or export of it, and going back to a backup revives none that was ended. Each is filed
under the line that made its character, so it never opens for another who comes to have the same id.
"""

import hashlib
import hmac
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from attrs import frozen
from platformdirs import user_state_path

from events.ids import CharacterId, Id
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal

TABLE = CharacterId(Id(0))  # in place of a character: the link that only reads
TOKEN_BYTES = 15
VISIT_SECONDS, GONE_SECONDS = 2, 6  # between two notes of a visit; and after which one is over


@frozen
class Address:
    hosts: tuple[str, ...]  # the likeliest first
    port: int
    lan: bool


class Links:
    """Each part is a small file of its own, so that two programs never overwrite each other's."""

    def __init__(self, campaign: Campaign) -> None:
        identity = f"{campaign.path.resolve().as_uri()} {campaign.story.identity}"
        name = hashlib.sha256(identity.encode()).hexdigest()[:32]
        self._folder = user_state_path("veillee", appauthor=False) / "links" / name
        self._file_of = cache(lambda who: f"{who}-{campaign.identity_of(who)}" if who else f"{who}")

    def token(self, who: CharacterId) -> str:
        if not (token := self._read(self._file_of(who))):
            self.replace(who)
        return token or self._read(self._file_of(who))

    def replace(self, who: CharacterId) -> None:
        self._write(self._file_of(who), secrets.token_urlsafe(TOKEN_BYTES))

    def holder(self, token: str, among: Iterable[CharacterId]) -> CharacterId | None:
        """Whose link it is, unless it has ended."""
        for who in (TABLE, *among):
            real = self._read(self._file_of(who))
            if real and hmac.compare_digest(real.encode(), token.encode()):
                return who
        return None

    @property
    def address(self) -> Address | None:
        """Where the pages were last served."""
        match self._read("address").split():
            case [port, "lan" | "local" as reach, *hosts] if port.isdecimal() and hosts:
                return Address(tuple(hosts), int(port), reach == "lan")
        return None

    def now_at(self, address: Address) -> None:
        reach = "lan" if address.lan else "local"
        self._write("address", " ".join([str(address.port), reach, *address.hosts]))

    def note_visit(self, who: CharacterId) -> None:
        """Only so that the GM sees who is connected. A failure is no reason to refuse a page."""
        with suppress(OSError):
            (self._folder / f"visit-{who}").touch(0o600)

    def was_just_visited(self) -> bool:
        """By anyone, within the hour."""
        with suppress(OSError):
            visits = (file.stat().st_mtime for file in self._folder.glob("visit-*"))
            return time.time() - max(visits, default=0) < 3600
        return False

    def is_connected(self, who: CharacterId) -> bool:
        with suppress(OSError):
            return time.time() - (self._folder / f"visit-{who}").stat().st_mtime < GONE_SECONDS
        return False

    def url(self, who: CharacterId, address: Address) -> str:
        """On this computer alone, the table's page needs no key."""
        path = "" if who == TABLE and not address.lan else f"{self.token(who)}/"
        return f"http://{address.hosts[0]}:{address.port}/{path}"

    def _read(self, name: str) -> str:
        with suppress(OSError, ValueError):
            return (self._folder / name).read_text(encoding="ascii").strip()
        return ""

    def _write(self, name: str, text: str) -> None:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            with Drafts(0o600) as drafts:
                drafts.write(self._folder / name, [text])
                drafts.move_into_place()
        except OSError:
            raise Refusal(
                _("The players' links can't be kept in {path}.", path=self._folder.parent),
                _("Allow writing there, or set XDG_STATE_HOME to another folder."),
            ) from None
