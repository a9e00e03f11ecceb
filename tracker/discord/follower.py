"""The process that posts a campaign as it is played. It outlives Veillée by its last few lines."""

import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from attrs import frozen

from tracker import features
from tracker.discord.channel import Channel, Subscription
from tracker.discord.feed import Telling, bring_up_to_date, gone_text, rejected_text, taking_turns
from tracker.discord.webhook import Rejected, Unreachable, Webhook, WebhookGone
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.voice import voiced

LATE, GLANCE, LONGEST_PAUSE = 10, 0.5, 60  # seconds


@frozen
class AsItWas:
    """The story as it was after one operation."""

    seen_at: float
    operation: int
    messages: list[str]


class Follower:
    def __init__(
        self,
        campaign: Campaign,
        subscription: Subscription,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._campaign, self._subscription, self._now = campaign, subscription, now
        self.channel, self._webhook, self._telling = (
            Channel(campaign),
            Webhook(subscription),
            Telling(),
        )
        self.drafts: deque[AsItWas] = deque()
        self.pause = 0.0  # since Discord last failed to answer
        self._seen, self._try_at, self._has_complained = -1, 0.0, False

    def step(self) -> None:
        """Post the latest story that is `LATE` seconds old, and not corrected since."""
        self._look()
        while len(self.drafts) > 1 and self._now() - self.drafts[1].seen_at >= LATE:
            self.drafts.popleft()
        if self.drafts and self._now() >= max(self.drafts[0].seen_at + LATE, self._try_at):
            with taking_turns(self.channel), voiced(self._campaign.known):
                self._post(self.drafts[0])

    def _look(self) -> None:
        campaign = self._campaign
        campaign.catch_up()
        if campaign.last.id != self._seen:
            if self.drafts and any(
                each.kind != "play" for each in campaign.lines_after(self._seen)
            ):
                self.drafts.clear()
            self._seen, first = campaign.last.id, self._subscription.first_session
            self.drafts.append(
                AsItWas(self._now(), self._seen, self._telling.messages(campaign, first))
            )

    def _post(self, draft: AsItWas) -> None:
        try:
            if not draft.operation < self.channel.posted_up_to <= self._latest():
                self.channel.begin_posting(draft.operation)
                bring_up_to_date(self.channel, self._subscription, self._webhook, draft.messages)
            self.pause, self._has_complained = 0, False
        except Unreachable as why:
            self.pause = min(LONGEST_PAUSE, self.pause * 2 or 2)
            self._try_at = self._now() + max(self.pause, why.seconds)
            return
        except WebhookGone:
            self.channel.forget()
            self.channel.leave_word(gone_text())
        except Rejected as why:
            if not self._has_complained:
                self.channel.leave_word(rejected_text(why))
            self._has_complained = True
        self.drafts.popleft()

    def _latest(self) -> int:
        """Another program may have posted a later story than this draft, which must not undo it."""
        self._campaign.catch_up()
        return self._campaign.last.id


def follow(path: Path) -> None:
    """Until its input closes and nothing waits to be posted, or the channel is another."""
    waiting = Thread(target=sys.stdin.buffer.read, daemon=True)
    waiting.start()
    with explained(path), Campaign.open(path, "read_only") as campaign:
        subscription = Channel(campaign).subscription
        follower = subscription and Follower(campaign, subscription)
        while follower and follower.channel.subscription == subscription:
            is_alone = not waiting.is_alive()
            follower.step()
            if is_alone and (follower.pause or not follower.drafts):
                return
            time.sleep(GLANCE)


if __name__ == "__main__":
    features.load()
    follow(Path(sys.argv[1]))
