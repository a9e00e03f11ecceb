"""A channel that another computer posts to: a correction made here can't reach it.

That computer keeps a record of what it posted, in a file in the campaign's folder. When the folder
is synced or copied to this computer, the record comes too, so we can tell what the channel shows.

An operation is one row of the campaign's log: a line of play, an undo or a correction. A notice is
a warning that waits for the GM.
"""

from contextlib import suppress

from tracker import notices
from tracker.discord.channel import Channel
from tracker.discord.telling import Telling
from tracker.discord.troubles import quotes, taken_back
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.voice import voiced

AFAR = "discord afar"  # the subject of its notice


def tell_what_stays_posted(campaign: Campaign, since: int) -> None:
    """If the story was corrected since that operation, say what the channel still shows of it."""
    if campaign.last.id == since:
        return
    # `explained` turns any trouble with the campaign's file into a Refusal. That is dropped here,
    # since the GM's next command will meet the same trouble and report it.
    with suppress(Refusal), explained(campaign.path):
        was_corrected = any(line.kind != "play" for line in campaign.lines_after(since))
        if not was_corrected:
            return
        stale = _still_shown(campaign)
        if not stale:
            notices.withdraw(campaign.path, AFAR)
            return
        with voiced(campaign.known):
            text = _(
                "Discord still shows this, which is no longer in the story: {texts}. "
                "This computer does not post. Open the campaign on the one that does, "
                "give this one the webhook's address, or delete it there.",
                texts=quotes(stale, most=None),
            )
        notices.leave_once(campaign.path, AFAR, text)


def _still_shown(campaign: Campaign) -> list[str]:
    """The texts that another computer has posted, and that the story no longer has."""
    stale = []
    for record in Channel(campaign).records_from_afar():
        if record.start is not None and record.stopped_at is None:
            stale += taken_back(record, Telling().messages(campaign, record.start))
    return stale
