"""`veillee discord`: bringing the channel up to date at once, and saying whether it is.

A subscription ties the campaign's file to a channel, and a `Feed` sends the story there. A report's
`said` has what is wrong, by subject: "gone" for a webhook that no longer exists, "refused" for a
text that Discord won't take, "stray" for a blank message that a lost connection left.
"""

import time

from tracker.discord.channel import Channel, Subscription, writing_in
from tracker.discord.opening import take_up
from tracker.discord.sending import Feed, SendingReport
from tracker.discord.webhook import Timekeeper
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.refusal import Refusal


def catch_up(campaign: Campaign, clock: Timekeeper = time) -> str:
    """Post the story now, and say what was done.

    If the channel is still behind, refuse, and say why.
    """
    channel = Channel(campaign)
    how_to_get_one = _("`discord URL`, at the prompt, gives it one.")
    total = SendingReport()
    troubles: list[str] = []
    with writing_in(channel):
        # Adopt any channel that this file had before it was moved, or under an older release.
        take_up(campaign)
        if not channel.subscriptions:
            raise Refusal(_("This campaign has no Discord channel."), how_to_get_one)
        for subscription in channel.subscriptions:
            outcome = _send_the_present(campaign, subscription, clock)
            total.done += outcome.done
            total.said |= outcome.said
            total.failure = total.failure or outcome.failure
            troubles += outcome.said.values()
        if "gone" in total.said:  # Discord no longer has the webhook
            raise Refusal(" ".join(troubles), how_to_get_one)
        if total.failure or "refused" in total.said:
            raise Refusal(" ".join(troubles), _("Nothing is lost: run this again later."))
        summary = _summary(channel, total)
    return " ".join([summary, *troubles])


def _summary(channel: Channel, total: SendingReport) -> str:
    """Say how many messages were posted, edited and deleted, or that posting has stopped."""
    subscription = channel.subscription
    if not subscription:
        return _("The story is no longer posted. What is in the channel stays there.")
    counts = {what: total.done[what] for what in ("posted", "edited", "deleted")}
    if channel.record(subscription.address).elsewhere:
        return _(
            "{posted} posted, {edited} edited, {deleted} deleted. "
            "What was played on another computer is left out: `discord all` posts it.",
            **counts,
        )
    return _(
        "The channel is up to date: {posted} posted, {edited} edited, {deleted} deleted.", **counts
    )


def _send_the_present(
    campaign: Campaign, subscription: Subscription, clock: Timekeeper
) -> SendingReport:
    """Send the story in force, and again if it changes meanwhile. Refused texts get a new try."""
    feed = Feed(campaign, subscription, clock)
    so_far = SendingReport()
    feed.record().forget_refusals()
    while subscription in Channel(campaign).subscriptions:  # it may be ended meanwhile
        campaign.catch_up()
        version = feed.present()
        outcome = feed.send(version)
        # The latest report replaces the earlier ones. It keeps their counts, and their mention of
        # any stray blank message.
        outcome.done += so_far.done
        if "stray" in so_far.said:
            outcome.said["stray"] = so_far.said["stray"]
        so_far = outcome
        campaign.catch_up()
        is_up_to_date = campaign.last.id == version.operation and not outcome.is_overtaken
        if outcome.failure or is_up_to_date:
            break
    return so_far
