"""What is remembered of a campaign's channel. It is in the user's folder, and in no campaign."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal
from tracker.web.links import folder_of

_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api"
    r"(?P<path>(?:/v[0-9]{1,2})?/webhooks/[0-9]{1,25}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII,
)
UNKNOWN, GONE = "?", "-"  # in place of a message's digest


@frozen
class Subscription:
    path: str  # the webhook's, after `/api`
    thread: str
    first_session: int  # by rank

    @classmethod
    def of(cls, typed: str, first_session: int) -> "Subscription":
        if not (found := _WEBHOOK.fullmatch(typed.strip("<>\"'"))):
            raise Refusal(
                _("That is not a Discord webhook's address."),
                _("Make one in the channel's settings, under Integrations, and copy its URL."),
            )
        thread = re.search(r"\bthread_id=([0-9]{1,25})\b", found["query"] or "")
        return cls(found["path"], thread[1] if thread else "", first_session)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Channel:
    def __init__(self, campaign: Campaign) -> None:
        self.folder = folder_of(campaign, "discord")

    @property
    def subscription(self) -> Subscription | None:
        with suppress(OSError, ValueError):
            path, thread, first = (self.folder / "webhook").read_text(encoding="ascii").split(" ")
            return Subscription(path, thread, int(first))
        return None

    def subscribe(self, wanted: Subscription) -> None:
        self.forget()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self._write("webhook", f"{wanted.path} {wanted.thread} {wanted.first_session}")
        except OSError:
            raise Refusal(
                _("Could not write {path}.", path=self.folder),
                _("Allow writing there, or set XDG_STATE_HOME to another folder."),
            ) from None

    def forget(self) -> None:
        for file in (self.folder / "webhook", *self.folder.glob("messages-*")):
            file.unlink(missing_ok=True)

    def messages(self, of: Subscription) -> dict[str, str]:
        """Each one's digest by its id, in the channel's order. A line cut short is passed over."""
        found: dict[str, str] = {}
        with suppress(FileNotFoundError):
            lines = self._journal(of).read_text(encoding="ascii", errors="replace")
            found |= re.findall(r"(?m)^([0-9]+) (\S+) \.$", lines)
        return {id: held for id, held in found.items() if held != GONE}

    def note(self, of: Subscription, id: str, held: str) -> None:
        """It is on disk before the next request is made."""
        with self._journal(of).open("a", encoding="ascii") as journal:
            journal.write(f"\n{id} {held} .")
            journal.flush()
            os.fsync(journal.fileno())

    def _journal(self, of: Subscription) -> Path:
        return self.folder / f"messages-{digest(repr(of))}"

    @property
    def posted_up_to(self) -> int:
        """The latest operation that any program has begun to post."""
        with suppress(OSError, ValueError):
            return int((self.folder / "operation").read_text(encoding="ascii"))
        return 0

    def begin_posting(self, operation: int) -> None:
        self._write("operation", str(operation))

    def leave_word(self, text: str) -> None:
        """For the GM, who may have closed Veillée by now."""
        self._write("word", text)

    def take_word(self) -> str:
        with suppress(OSError, ValueError):
            text = (self.folder / "word").read_text(encoding="utf-8")
            (self.folder / "word").unlink()
            return text
        return ""

    def _write(self, name: str, text: str) -> None:
        with Drafts(0o600) as drafts:
            drafts.write(self.folder / name, [text])
            drafts.move_into_place()
