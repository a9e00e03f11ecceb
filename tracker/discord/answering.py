"""What the `discord` command does, and what it answers.

A subscription ties a campaign's file to one channel. A separate process does the posting.

The record lists what was posted. A session's rank is its position in the story, and a line's depth
is likewise that line's position.
"""

from replay.frame import number_of
from tracker.discord import running, subscribing
from tracker.discord.address import WebhookAddress
from tracker.discord.channel import Channel, Subscription, writing_in
from tracker.discord.commands.grammar import PostToDiscord
from tracker.discord.opening import take_up
from tracker.discord.sending import Feed
from tracker.discord.telling import first_rank
from tracker.discord.troubles import differences
from tracker.door.news import TROUBLES
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _


def carry_out(campaign: Campaign, action: PostToDiscord) -> list[str]:
    """Subscribe, stop or post what was left out, as asked. Then say how things stand."""
    channel = Channel(campaign)
    with writing_in(channel):
        # Adopt any subscription made before the file was moved, or by an older release.
        take_up(campaign)
        earlier = channel.subscription
        if action.address:
            subscribing.subscribe(campaign, WebhookAddress.read(action.address))
        elif earlier and action.stops:
            subscribing.stop(campaign, earlier)
        elif earlier and action.sends_all:
            subscribing.send_all(campaign, earlier)

        if subscription := channel.subscription:
            lines = _how_it_is_posted(campaign, subscription)
        elif earlier:
            lines = [_("The story is no longer posted. What is in the channel stays there.")]
        else:
            lines = [
                _("This campaign has no Discord channel."),
                _(
                    "`discord URL` takes a webhook's address. "
                    "`recap discord` gives messages to paste."
                ),
            ]
        # These include any subscription that is still being stopped.
        for each in channel.subscriptions:
            lines += _all_that_differs(campaign, each)
    if not campaign.is_writing:  # in a script, nothing is stored yet
        running.start(campaign, tell_the_gm=TROUBLES.put)
    return lines


def _how_it_is_posted(campaign: Campaign, subscription: Subscription) -> list[str]:
    """Say from which session the story is posted, what is left out, and how to stop."""
    feed = Feed(campaign, subscription)
    story = campaign.story
    posting_starts_at = feed.present().start.depth_in(story)
    rank = first_rank(story, posting_starts_at)
    lines = [
        _(
            "The players' story is posted to Discord ten seconds late, from session {n} on.",
            n=number_of(campaign.state, rank),
        )
    ]
    if feed.record().elsewhere:
        lines.append(
            _(
                "What was played before the campaign came to this computer may be in the channel "
                "already, and is left out. `discord all` posts it."
            )
        )
    return [*lines, _("`discord stop` ends that.")]


def _all_that_differs(campaign: Campaign, subscription: Subscription) -> list[str]:
    """Say all that differs between the channel and the story, with every message quoted.

    These are the texts of the GM's notices about Discord, even of those that were dismissed.
    """
    feed = Feed(campaign, subscription)
    # `why` would be the reason that posting is held up. `most` would limit the quotations.
    said = differences(feed.record(), feed.present().messages, why="", most=None)
    return [text for text in said.values() if text]
