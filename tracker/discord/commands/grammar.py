"""Reading `discord URL`, `discord stop` and `discord all`.

A line that holds a webhook's address is taken for this command, even if it does not name it.
"""

from attrs import frozen

from tracker.i18n import N_
from tracker.language.actions import Look
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.text import holds_a_webhook


@frozen
class PostToDiscord(Look):
    """With no field set, it only says how things stand."""

    address: str = ""
    stops: bool = False
    sends_all: bool = False  # also post what was left out


@command(
    names="discord discord",  # in English, and in French
    section="phones",
    summary=N_(
        "Post the players' story to a channel's webhook, as it is played. It follows corrections."
    ),
    example=N_("discord stop"),
    tried="webhook",  # a word that people try for it, which gets a hint
    implied=lambda reader: holds_a_webhook(reader.text),
)
def discord(reader: Reader) -> PostToDiscord:
    if reader.keyword("stop"):
        return PostToDiscord(stops=True)
    if reader.keyword("all"):
        return PostToDiscord(sends_all=True)
    return PostToDiscord(address=reader.rest())
