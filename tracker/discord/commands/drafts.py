"""The fields that are asked for to make a `discord` line.

`@declares` registers them. A draft is the line in the making, with the values given so far.
"""

from collections.abc import Iterator

from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares
from tracker.language.drafts.kinds import Choice, Text
from tracker.voice import Voice


@declares("discord")
def discord(voice: Voice, draft: Draft) -> Iterator[Field]:
    """What to do and, to post, a webhook's address. With no address, it says how things stand."""
    labels = {
        "post": _("Post the story to Discord"),
        "all": _("Post what is missing"),
        "stop": _("Stop it"),
    }
    # The line has no word for "post". The choice `branches`: the later fields depend on it.
    ways = Choice(list(labels), labels, unwritten=["post"], branches=True)
    yield Field("way", _("What to do"), ways, default=("post",))
    if draft.one("way") == "post":
        note = _("Make a webhook in the channel's settings, under Integrations, and copy its URL.")
        address = Text(after_a_colon=False, shown_as=N_("URL"))
        yield Field("address", _("Address"), address, need="optional", note=note)
