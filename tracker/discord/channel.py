"""What this computer remembers of a campaign's channel. It is in the user's own folder.

It is filed under the campaign's identity, so that it outlasts a new name. Copies and forks share
that identity, so a subscription names the one file that is posted.
"""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cattrs
from attrs import frozen
from filelock import FileLock

from tracker import shelf, state_folder
from tracker.discord.address import WebhookAddress
from tracker.discord.record import Record, is_record_of
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal

_DIGEST_LENGTH = 16


@frozen
class Subscription:
    """The tie between one campaign file and the webhook's address that it is posted to."""

    address: WebhookAddress
    file: str
    # After `discord stop`, the subscription lasts until all that was undone is out of the channel.
    # This then has the digests of the story's messages at the stop, so that no later text is sent.
    last_told: frozenset[str] | None = None

    @property
    def is_stopping(self) -> bool:
        return self.last_told is not None


def digest(text: str) -> str:
    """A short fingerprint of a text, from which the text can't be read."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


class Channel:
    """A campaign's folder of small files, most of them named after an address's `key`.

    address-KEY        a subscription
    discord-KEY.jsonl  the record of what was posted
    reached-KEY        a mark on the latest operation that was posted
    call-KEY           changed to wake the followers, which are the processes that post
    lock-KEY           held while posting

    An operation is anything that was done to the campaign: a line of play, an undo, a correction.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.file = shelf.real(campaign.path)
        self._identity = campaign.story.identity
        self.folder = state_folder.path() / "discord" / self._identity

    def key(self, address: WebhookAddress) -> str:
        """A name for that channel's files, which gives nothing of its address away."""
        return digest(f"{self._identity} {address.webhook} {address.thread}")

    def of_every_copy(self) -> list[Subscription]:
        """The subscriptions of every copy of this campaign, less any that is damaged."""
        found = []
        for file in sorted(self.folder.glob("address-*")):
            with suppress(ValueError, cattrs.BaseValidationError):
                found.append(cattrs.structure(json.loads(self.read(file.name)), Subscription))
        return found

    @property
    def subscriptions(self) -> list[Subscription]:
        """This file's own, with any that are stopping."""
        return [each for each in self.of_every_copy() if each.file == str(self.file)]

    @property
    def subscription(self) -> Subscription | None:
        """The subscription to which new play is posted, if there is one."""
        for subscription in self.subscriptions:
            if not subscription.is_stopping:
                return subscription
        return None

    def keep(self, subscription: Subscription) -> None:
        """Save a subscription, in place of any other to the same channel."""
        text = json.dumps(cattrs.unstructure(subscription), default=sorted)  # a set becomes a list
        self.write(f"address-{self.key(subscription.address)}", text)

    def forget(self, subscription: Subscription) -> None:
        """Forget the address, unless it has been given again meanwhile. The record stays."""
        if subscription in self.subscriptions:
            self.remove(f"address-{self.key(subscription.address)}")

    def record(self, address: WebhookAddress) -> Record:
        """Read the record of what was posted there. A copy of it lies beside the campaign."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        name = f"discord-{self.key(address)}.jsonl"
        return Record(self.folder / name, self.file.with_name(name))

    def records_from_afar(self) -> list[Record]:
        """The records beside the campaign, of channels whose address we have never had."""
        records = []
        any_key = "?" * _DIGEST_LENGTH
        for file in self.file.parent.glob(f"discord-{any_key}.jsonl"):
            key = file.stem.removeprefix("discord-")
            was_ours = self.read(f"reached-{key}")
            if not was_ours and is_record_of(file, self._identity):
                records.append(Record(self.folder / file.name, file))
        return records

    def turn(self, address: WebhookAddress) -> FileLock:
        """The lock to hold while posting: the prompt, the screen and the shell may all be open."""
        return FileLock(self.folder / f"lock-{self.key(address)}")

    def call_again(self, address: WebhookAddress) -> None:
        """Have the followers look at the record again, though the story has not changed."""
        self.write(f"call-{self.key(address)}", secrets.token_hex(4))

    def last_call(self, address: WebhookAddress) -> str:
        """A text that changes at each `call_again`."""
        return self.read(f"call-{self.key(address)}")

    def reached(self, address: WebhookAddress) -> str:
        """The name of the mark on the latest operation that any program has begun to post."""
        return f"reached-{self.key(address)}"

    def mark(self, name: str, campaign: Campaign, operation: int) -> None:
        """Remember one of the campaign's operations under that name."""
        self.write(name, f"{operation} {campaign.log.operation(operation).checksum}")

    def marked(self, name: str, campaign: Campaign) -> int | None:
        """Return the id of the operation that `mark` remembered under that name.

        It is None if this file lacks that operation, as a backup or a fork may.
        """
        id, _space, checksum = self.read(name).partition(" ")
        if not id.isdecimal() or int(id) > campaign.last.id:
            return None
        return int(id) if campaign.log.operation(int(id)).checksum == checksum else None

    def read(self, name: str) -> str:
        """The text of that file of the folder, or "" if it can't be read."""
        with suppress(OSError, ValueError):
            return (self.folder / name).read_text(encoding="ascii")
        return ""

    def write(self, name: str, text: str) -> None:
        """Write that file whole or not at all, for this user's eyes only."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with Drafts(mode=0o600) as drafts:  # temporary files
            drafts.write(self.folder / name, [text])
            drafts.move_into_place()

    def remove(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)


@contextmanager
def writing_in(channel: Channel) -> Iterator[None]:
    """Turn any trouble with the user's folder into a Refusal."""
    try:
        yield
    except OSError:
        raise Refusal(
            _("Could not write {path}.", path=channel.folder),
            state_folder.way_out(),
        ) from None
