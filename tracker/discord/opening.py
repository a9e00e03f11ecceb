"""Finding a campaign's channel again as it is opened: after a new name, or a new release.

A subscription ties one file to a webhook's address, and the record lists what was posted. An
operation is one row of the campaign's log: a line of play, an undo or a correction. `channel.mark`
remembers one under a name, and `channel.marked` finds it again if this file has it. The mark named
`reached` is on the last one that was posted.
"""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from tracker.discord.address import WebhookAddress
from tracker.discord.channel import Channel, Subscription, digest
from tracker.discord.record import UNKNOWN, Message
from tracker.discord.telling import Start, Telling
from tracker.engine.campaign.campaign import Campaign
from tracker.web.links import folder_of

ARRIVED = "arrived"  # the mark of the last operation that was not played on this computer

# The file `webhook` of release 0.3, such as `/webhooks/123/aBc 456 2`. It holds the address's path,
# with the webhook's id and its token; a thread's id, if any; and the rank of the first session.
_SUBSCRIPTION_OF_0_3 = re.compile(r"((?:/v\d+)?/webhooks/(\d+)/([\w-]+)) (\d*) (\d+)")
# A line of its journal: a message's id, the digest of its text or `-` if it is gone, and a dot.
_JOURNAL_LINE_OF_0_3 = re.compile(r"(?m)^([0-9]+) (\S+) \.$")


def note_arrival(campaign: Campaign) -> None:
    """Remember how far a campaign had got when this computer first opened it for play."""
    channel = Channel(campaign)
    if not channel.read(ARRIVED):
        with suppress(OSError):  # most campaigns never have a channel
            channel.mark(ARRIVED, campaign, campaign.last.id)


def take_up(campaign: Campaign) -> None:
    """Make this file post to a Discord channel that it should inherit, if there is one.

    It inherits the channel of the same campaign under an earlier path, or one that release 0.3 set.
    """
    channel = Channel(campaign)
    _follow_a_move(campaign, channel)
    _convert_from_0_3(campaign, channel)


def _follow_a_move(campaign: Campaign, channel: Channel) -> None:
    """Take over from a file that is gone, if this one has all that was posted of it."""
    for subscription in channel.of_every_copy():
        if Path(subscription.file).exists() or channel.file.suffix == ".bak":
            continue  # that file is still there, or this one is only a backup
        has_all_that_was_posted = channel.marked(channel.reached(subscription.address), campaign)
        # A file posts to only one channel. But a subscription that `is_stopping` posts nothing: it
        # only removes messages, and so may be kept beside this file's own.
        if has_all_that_was_posted and (subscription.is_stopping or not channel.subscription):
            channel.keep(evolve(subscription, file=str(channel.file)))


def _convert_from_0_3(campaign: Campaign, channel: Channel) -> None:
    """Turn what release 0.3 kept of a channel into a subscription and a record, and remove it.

    That release kept the first session's rank, and only a digest of each message.
    """
    folder = folder_of(campaign, "discord")
    found = _SUBSCRIPTION_OF_0_3.fullmatch(_text_of(folder / "webhook"))
    if not found:
        return
    path, webhook, token, thread, rank = found.groups()
    address = WebhookAddress(webhook, token, thread)
    record = channel.record(address)
    if record.start is None:  # this release has no record of that channel yet
        start = Start.of_session(campaign, int(rank))
        # That release named its journal after this very text.
        name = digest(f"Subscription(path={path!r}, thread={thread!r}, first_session={rank})")
        journal = _text_of(folder / f"messages-{name}")
        held = _messages_of_0_3(journal, told=Telling().messages(campaign, start))
        record.begin(start, elsewhere=[], messages=held)  # none came from another computer
    channel.mark(channel.reached(address), campaign, campaign.last.id)
    channel.keep(Subscription(address, str(channel.file)))
    (folder / "webhook").unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def _messages_of_0_3(journal: str, told: list[str]) -> list[Message]:
    """The messages in such a journal, each with the story's text that has its digest."""
    texts = {digest(text): text for text in told}
    latest_digests = dict(_JOURNAL_LINE_OF_0_3.findall(journal))
    return [
        Message(id, texts.get(its_digest, UNKNOWN))
        for id, its_digest in latest_digests.items()
        if its_digest != "-"
    ]


def _text_of(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(encoding="ascii", errors="replace")
    return ""
