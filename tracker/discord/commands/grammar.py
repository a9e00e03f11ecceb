"""`discord`."""

from attrs import frozen

from tracker.i18n import N_
from tracker.language.actions import Look
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.text import holds_a_webhook


@frozen
class PostToDiscord(Look):
    address: str | None  # empty to say how things stand; None to stop


@command(
    "discord discord", "phones", N_("discord [URL] | discord stop"),
    N_("Post the players' story to a channel's webhook, as it is played. It follows corrections."),
    N_("discord stop"), tried="webhook",
    implied=lambda reader: holds_a_webhook(reader.text),
)  # fmt: skip
def discord(reader: Reader) -> PostToDiscord:
    return PostToDiscord(None if reader.keyword("stop") else reader.rest())
