"""Telling the GM where a channel and the story differ.

Each notice is worked out from the record, so dismissing one loses nothing. One that was dismissed
is left again only when it has something new to say.

A notice is a warning that waits for the GM, under a subject. The record lists our messages in the
channel, and `told` is the texts that the story has now.
"""

from collections.abc import Sequence

from tracker import notices
from tracker.discord.address import WebhookAddress
from tracker.discord.channel import Channel, digest
from tracker.discord.mending import ours_to_post
from tracker.discord.plan import out_of_the_story, without
from tracker.discord.record import BLANK, UNKNOWN, Record
from tracker.i18n import _
from tracker.recap.discord import as_it_reads

QUOTED = 5  # messages in a notice
LONGEST_QUOTE = 200  # characters of each
HALTED = "discord halted"  # the subject of the notice that nothing is being posted


def taken_back(record: Record, told: list[str]) -> list[str]:
    """The texts that our messages may still show, and that the story no longer has."""
    wanted = ours_to_post(record, told)  # less what was posted elsewhere, or refused
    stale = out_of_the_story(record.messages, wanted)
    in_the_story = set(told)
    texts = []
    for message in stale:
        gone = [text for text in message.may_show if text not in in_the_story]
        # If the story has all its texts, the channel shows one of them once too often.
        texts += gone or message.may_show
    return texts


def quote(text: str) -> str:
    if text == UNKNOWN:
        return _("a message that an earlier Veillée posted")
    return _("“{text}”", text=as_it_reads(text))


def quotes(texts: Sequence[str], most: int | None = QUOTED) -> str:
    """Quote the last few texts, each by its beginning if it is long; or with no `most`, all."""
    if most is None:
        return ", ".join(map(quote, texts))
    quoted = []
    for text in texts[-most:]:
        quoted.append(quote(text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"))
    if len(texts) > most:
        quoted.append(_("and {n} more, which `discord` lists", n=len(texts) - most))
    return ", ".join(quoted)


def differences(
    record: Record, told: list[str], why: str, most: int | None = QUOTED
) -> dict[str, str]:
    """What the GM should know, by subject. A subject with nothing to say has an empty text.

    holds      the channel may show something that was taken back
    behind     the channel lacks the latest play
    refused    Discord will not take some text
    elsewhere  another computer may have posted something that was taken back

    `told` is the story's messages, and `why` is what keeps the channel behind, if anything.
    """
    said = {"holds": "", "behind": "", "refused": "", "elsewhere": ""}
    if stale := taken_back(record, told):
        holds = _(
            "Discord may still show this, which is no longer in the story: {texts}. "
            "Veillée will try to remove it, or you can delete it there.",
            texts=quotes(stale, most),
        )
        said["holds"] = f"{holds} {why}".strip()
    elif why:
        said["behind"] = _("The Discord channel is behind, until Veillée can post. {why}", why=why)
    reasons = record.refused
    if refused := [text for text in told if text in reasons]:
        said["refused"] = _(
            "Discord refused this, so the channel lacks it: {texts}. It said: “{why}”. "
            "Change its words with `fix`, or send it again with `discord all`.",
            texts=quotes(refused, most),
            why=reasons[refused[-1]],
        )
    if theirs := without(record.elsewhere, told):
        said["elsewhere"] = _(
            "Another computer may have posted this to Discord, and it is no longer in the story: "
            "{texts}. It can't be removed from here: delete it there.",
            texts=quotes(theirs, most),
        )
    return said


def halted_text() -> str:
    return _("Posting to Discord is held up, so the channel may still show what you took back.")


def lacking_text(texts: Sequence[str]) -> str:
    """The notice that those texts are removed, as this copy of the campaign lacks their lines."""
    return _(
        "Another copy has taken the campaign's place, and Discord follows it. "
        "So this, which it lacks, is taken out of the channel: {texts}. "
        "It is posted again if those lines come back.",
        texts=quotes(texts, most=None),
    )


def stray_text() -> str:
    return _(
        "Discord may show a message that says only “{blank}”, left when a connection failed. "
        "It stands for nothing: you can delete it there.",
        blank=BLANK,
    )


def gone_text(record: Record, told: list[str]) -> str:
    """The notice that the webhook is gone.

    No later try will remove anything, so it quotes every message that should go.
    """
    gone = _("Discord no longer has that webhook, so the story is no longer posted.")
    stale = taken_back(record, told)
    if not stale:
        return gone
    left = _(
        "The channel may still show this, which is no longer in the story: {texts}. "
        "Delete it there.",
        texts=quotes(stale, most=None),
    )
    return f"{gone} {left}"


class Troubles:
    """One channel's notices."""

    def __init__(self, channel: Channel, address: WebhookAddress) -> None:
        self._channel = channel
        self._key = channel.key(address)

    def announce(self, subject: str, text: str) -> None:
        """Leave a notice of something that has just happened."""
        notices.leave(self._channel.file, f"discord {self._key} {subject}", text)

    def update(self, said: dict[str, str]) -> None:
        """Make the notices say that. An empty text withdraws its subject's notice."""
        channel = self._channel
        for subject, text in said.items():
            # This file remembers what was last said, so that a dismissed notice is not repeated.
            name = "said-" + digest(f"{channel.file} {self._key} {subject}")
            if not text:
                channel.remove(name)
                notices.withdraw(channel.file, f"discord {self._key} {subject}")
            elif channel.read(name) != digest(text):
                self.announce(subject, text)
                channel.write(name, digest(text))
