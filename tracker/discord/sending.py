"""Bringing one channel up to date, and telling the GM what could not be done.

The record lists the messages that we have posted. A subscription ties the campaign's file to a
channel. After `discord stop` it `is_stopping`, and lasts only until what was taken back is out of
the channel.
"""

import time
from collections import Counter

from attrs import Factory, define, frozen

from tracker.discord.channel import Channel, Subscription, digest
from tracker.discord.mending import Mending, Overtaken, ours_to_post
from tracker.discord.plan import plan
from tracker.discord.record import BLANK, Record
from tracker.discord.telling import Start, Telling
from tracker.discord.troubles import (
    Troubles,
    differences,
    gone_text,
    lacking_text,
    stray_text,
    taken_back,
)
from tracker.discord.webhook import Failure, Timekeeper, Unreachable, Webhook, WebhookGone
from tracker.engine.campaign.campaign import Campaign
from tracker.voice import voiced


@frozen
class Version:
    """The story's messages, as they were after one operation: a play, an undo or a correction."""

    operation: int
    start: Start
    messages: list[str]


@define
class SendingReport:
    """What came of one sending."""

    done: Counter[str] = Factory(Counter)  # how many messages were posted, edited and deleted
    failure: Failure | None = None  # what keeps the channel behind
    is_overtaken: bool = False  # a correction or a later story came first
    # What is wrong with the channel, by the subject of its notice to the GM: "holds" if it shows
    # what was taken back, "behind" if it lacks the latest play, "gone" if the webhook is no more.
    said: dict[str, str] = Factory(dict)


class Feed:
    """Sends versions of a campaign's story to one channel."""

    def __init__(
        self, campaign: Campaign, subscription: Subscription, clock: Timekeeper = time
    ) -> None:
        self._campaign = campaign
        self.subscription = subscription
        self._channel = Channel(campaign)
        self._address = subscription.address
        self._webhook = Webhook(self._address, clock)
        self._telling = Telling()
        self._troubles = Troubles(self._channel, self._address)
        # The name of the mark on the latest operation that was posted.
        self._reached = self._channel.reached(self._address)

    def record(self) -> Record:
        """Read the record. If it was lost, begin another, which posts nothing a second time."""
        record = self._channel.record(self._address)
        if record.start is None:
            start = Start.of_present_session(self._campaign)
            # The messages so far are taken to have been posted from `elsewhere`.
            record.begin(start, elsewhere=self._telling.messages(self._campaign, start))
        if record.campaign is None:  # it does not yet say which campaign it is of
            record.note_campaign(self._campaign.story.identity)
        return record

    def present(self) -> Version:
        """The story as it is now. After `discord stop`, it has no text that came later."""
        start = self.record().start
        assert start is not None
        messages = self._telling.messages(self._campaign, start)
        last_told = self.subscription.last_told
        if last_told is not None:
            messages = [text for text in messages if digest(text) in last_told]
        return Version(self._campaign.last.id, start, messages)

    def is_corrected_since(self, operation: int) -> bool:
        """Has anything but play, such as an undo or a fix, come after that operation?"""
        return any(line.kind != "play" for line in self._campaign.lines_after(operation))

    def send(
        self, version: Version, *, only_removes: bool = False, is_patient: bool = False
    ) -> SendingReport:
        """Make the channel hold that version of the story, and bring the GM's notices up to date.

        If it `only_removes`, nothing is posted or edited. If it `is_patient`, a Discord that does
        not answer is worth a notice only when there is something to remove.
        """
        # `turn` is a lock, which keeps two programs from posting at once.
        with self._channel.turn(self._address), voiced(self._campaign.known):
            record = self.record()
            if self._is_too_late_for(version, record):
                return SendingReport(is_overtaken=True)
            self._tell_of_a_replaced_file(record, version)
            self._channel.mark(self._reached, self._campaign, version.operation)
            outcome = SendingReport()
            self._report_any_stray(record, outcome)  # left by an earlier sending
            self._update_the_channel(record, version, outcome, only_removes)
            self._report_any_stray(record, outcome)  # left by this one
            if only_removes:
                holds = differences(record, version.messages, why="")["holds"]
                self._troubles.update({"holds": holds})
            elif not outcome.is_overtaken:
                self._tell_how_things_stand(record, version, outcome, is_patient)
                self._forget_a_useless_address(record, version, outcome.failure)
        return outcome

    def _is_too_late_for(self, version: Version, record: Record) -> bool:
        """Has anything happened, since that version was made, that rules out sending it?"""
        if self._is_overtaken(version):
            return True
        was_begun_afresh = record.start != version.start  # posting now starts at another entry
        return was_begun_afresh or self._is_later_story_posted(version)

    def _is_overtaken(self, version: Version) -> bool:
        """Has the story been corrected since that version, or has this subscription ended?"""
        self._campaign.catch_up()
        is_ours = self.subscription in self._channel.subscriptions
        return not is_ours or self.is_corrected_since(version.operation)

    def _update_the_channel(
        self, record: Record, version: Version, outcome: SendingReport, only_removes: bool
    ) -> None:
        """Make the requests to Discord, and write in `outcome` what came of them."""
        mending = Mending(
            record, self._webhook, version.messages, lambda: self._is_overtaken(version)
        )
        mending.may_edit = not only_removes
        mending.may_post = not self.subscription.is_stopping
        try:
            mending.run()
            if self.has_work_left(record, version.messages):
                outcome.failure = mending.rejected
        except Overtaken:
            outcome.is_overtaken = True
        except (Unreachable, WebhookGone) as failure:
            outcome.failure = failure
        outcome.done = mending.done

    def _tell_of_a_replaced_file(self, record: Record, version: Version) -> None:
        """If the file lacks lines that were posted, say which messages go with them.

        That happens when another copy has replaced the file. Those messages are removed from the
        channel, since this copy may be one in which their lines were made secret.
        """
        mark = self._channel.read(self._reached)
        if not mark or self._channel.marked(self._reached, self._campaign):
            return  # nothing was posted yet, or this file has the last operation that was
        if lost := taken_back(record, version.messages):
            self._troubles.announce(f"lacks {mark}", lacking_text(lost))

    def _is_later_story_posted(self, version: Version) -> bool:
        """Say whether another program has posted a later story, which this one must not undo."""
        return version.operation < (self._channel.marked(self._reached, self._campaign) or 0)

    def has_work_left(self, record: Record, told: list[str]) -> bool:
        """Does the channel differ from those messages? Once stopping, only what must go counts."""
        if self.subscription.is_stopping:
            has_a_blank = any(message.text == BLANK for message in record.messages)
            return has_a_blank or record.is_posting or bool(taken_back(record, told))
        return not plan(record.messages, ours_to_post(record, told)).is_empty

    def _report_any_stray(self, record: Record, outcome: SendingReport) -> None:
        """If a post got no answer, tell the GM that it may have left a stray.

        A message is posted blank, then edited. A stray is a blank whose id never came back, so that
        we can neither edit nor delete it.
        """
        if record.is_posting:
            outcome.said["stray"] = stray_text()
            self._troubles.announce("stray", stray_text())
            record.note_posting(False)

    def _tell_how_things_stand(
        self, record: Record, version: Version, outcome: SendingReport, is_patient: bool
    ) -> None:
        """Raise or withdraw each of the GM's notices, and copy those that stand into `outcome`."""
        failure = outcome.failure
        said = differences(record, version.messages, str(failure or ""))
        if isinstance(failure, WebhookGone):
            outcome.said["gone"] = gone_text(record, version.messages)
            self._troubles.announce("gone", outcome.said["gone"])
            said |= {"holds": "", "behind": ""}  # an empty text withdraws a notice
        outcome.said |= {subject: text for subject, text in said.items() if text}
        may_be_temporary = isinstance(failure, Unreachable) and not failure.needs_the_gm
        if is_patient and may_be_temporary:
            del said["behind"]  # the "behind" notice is then neither raised nor withdrawn
        self._troubles.update(said)

    def _forget_a_useless_address(
        self, record: Record, version: Version, failure: Failure | None
    ) -> None:
        """End the subscription if `discord stop` has nothing left to do, or the webhook is gone."""
        is_stopping = self.subscription.is_stopping
        is_stopped = is_stopping and not self.has_work_left(record, version.messages)
        if is_stopped or isinstance(failure, WebhookGone):
            self._channel.forget(self.subscription)
