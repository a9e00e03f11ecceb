"""Giving a campaign its channel, and taking it away.

A subscription ties one file to a webhook's address. The channel's record lists what was posted.

An operation is one row of the campaign's log: a line of play, an undo or a correction.
`channel.mark` remembers one under a name: `reached` is the last that was posted, and `ARRIVED` the
last before this computer first opened the campaign. A notice is a warning that waits for the GM. An
entry's depth is its position in the story.
"""

import copy
from contextlib import suppress
from pathlib import Path

from attrs import evolve
from filelock import Timeout

from tracker import notices
from tracker.discord.address import WebhookAddress
from tracker.discord.afar import AFAR
from tracker.discord.channel import Channel, Subscription, digest
from tracker.discord.opening import ARRIVED
from tracker.discord.record import Record
from tracker.discord.sending import Feed
from tracker.discord.telling import Start, Telling, depth_reached
from tracker.discord.troubles import Troubles, differences
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _


def subscribe(campaign: Campaign, address: WebhookAddress) -> None:
    """Post to that address from now on. A channel that has a record goes on where it was."""
    channel = Channel(campaign)
    key = channel.key(address)
    record = channel.record(address)
    earlier = channel.subscription
    if earlier and channel.key(earlier.address) != key:
        stop(campaign, earlier)
    # Any subscription to this same channel, from this file or from a copy of it.
    existing = [each for each in channel.of_every_copy() if channel.key(each.address) == key]
    start = Start.of_present_session(campaign)
    if record.start is None:  # this computer has never posted to that channel
        record.begin(start, elsewhere=_posted_elsewhere(campaign, start))
    elif not existing and _has_missed_a_session(campaign, record, start):
        record.begin(start, elsewhere=[])  # afresh, so that the missed sessions are not posted
    record.note_stopped(None)  # it is no longer stopped
    channel.mark(channel.reached(address), campaign, campaign.last.id)
    channel.keep(Subscription(address, str(channel.file)))
    Troubles(channel, address).update({"gone": "", "taken": ""})  # withdraws those notices
    notices.withdraw(campaign.path, AFAR)  # which said that only another computer can post
    for other in existing:  # a copy that was posting there is told that this file has taken over
        if other.file != str(channel.file) and not other.is_stopping:
            taken = _("Discord now follows {path}, and no longer this file.", path=channel.file)
            notices.leave(Path(other.file), f"discord {key} taken", taken)


def _posted_elsewhere(campaign: Campaign, start: Start) -> list[str]:
    """The messages of what was played on another computer, which may have posted them."""
    arrived = Channel(campaign).marked(ARRIVED, campaign)
    if arrived is None:
        return []
    then = copy.copy(campaign)  # a view of it, put back to the moment when it arrived
    then.moved(campaign.log.operation(arrived), cursor=None)
    return Telling().messages(then, start)


def _has_missed_a_session(campaign: Campaign, record: Record, present: Start) -> bool:
    """Say whether posting was stopped before the end of an earlier session than this."""
    if record.stopped_at is None:
        return False
    story = campaign.story
    # Some entry lies between the last one posted and the start of the present session.
    return depth_reached(story, record.stopped_at) + 1 < present.depth_in(story)


def stop(campaign: Campaign, subscription: Subscription) -> None:
    """Post no more. The address is kept until any undone text is removed from the channel."""
    channel = Channel(campaign)
    address = subscription.address
    feed = Feed(campaign, subscription)
    told = feed.present().messages
    # From now on, only messages with these digests may stay in the channel.
    stopping = evolve(subscription, last_told=frozenset(map(digest, told)))
    channel.keep(stopping)
    record = feed.record()
    record.note_stopped(campaign.story.tip.entry)
    # Warn the GM of any difference between the channel and the story. No failure explains it.
    Troubles(channel, address).update(differences(record, told, why=""))
    # If nobody is posting and nothing must be removed, the address can be forgotten at once.
    # `turn` is the lock that a process holds while it posts.
    with suppress(Timeout), channel.turn(address).acquire(blocking=False):
        if not Feed(campaign, stopping).has_work_left(feed.record(), told):
            channel.forget(stopping)


def send_all(campaign: Campaign, subscription: Subscription) -> None:
    """Have the texts that were left out posted after all.

    They are those that Discord refused, and those that another computer may have posted.
    """
    record = Feed(campaign, subscription).record()
    record.forget_refusals()
    record.forget_elsewhere()
    Channel(campaign).call_again(subscription.address)  # wakes the process that posts
