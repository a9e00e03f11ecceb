"""The process that posts a campaign as it is played. It outlives Veillée by its last few lines.

It looks at the campaign's file twice a second. Each version of the story waits a little before it
is sent, so that a line which the GM takes back at once is never posted.

A version is the story's messages after one operation: a line of play, an undo or a correction.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from attrs import frozen

from tracker import features, notices
from tracker.discord.channel import Channel, Subscription, writing_in
from tracker.discord.sending import Feed, SendingReport, Version
from tracker.discord.troubles import HALTED, halted_text
from tracker.discord.webhook import Rejected, Timekeeper
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import speaking
from tracker.refusal import Refusal

# In seconds.
LATE = 10  # how long a version waits before it is sent
GLANCE = 0.5  # between two looks at the campaign
FIRST_PAUSE = 2  # after a failure; it doubles with each one in a row
LONGEST_PAUSE = 60
PATIENCE = 30  # before the GM is told that Discord does not answer
LINGER = 180  # how long to go on trying, once Veillée is closed


@frozen
class Sighting:
    """A version of the story, and when it was first seen."""

    seen_at: float
    version: Version


class Follower:
    """Sends one channel each version of the story that has stood for `LATE` seconds."""

    def __init__(
        self, campaign: Campaign, subscription: Subscription, clock: Timekeeper = time
    ) -> None:
        self._campaign = campaign
        self._clock = clock
        self._feed = Feed(campaign, subscription, clock)
        self._channel = Channel(campaign)
        self._address = subscription.address
        self._delay = 0 if subscription.is_stopping else LATE
        self._waiting: deque[Sighting] = deque()  # not yet sent, the oldest first
        # As of the last look: the latest operation's id, and the latest call. A call is how
        # `discord all` asks for another look, though the story has not changed.
        self._seen: tuple[int, str] | None = None
        self._corrected_at: float | None = None  # when the oldest unsent correction was seen
        self._failing_since: float | None = None
        self._pause = 0.0
        self._try_at = clock.monotonic()  # when the pause after a failure ends
        self._was_refused = False  # the last failure was a refusal, and not a lack of answer
        self._failed: Sighting | None = None  # the version that last failed to be sent
        self.has_sent = False

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    @property
    def is_stuck(self) -> bool:
        """Is its queue empty, or does it hold only the version that it has just failed to send?"""
        return self.is_idle or (len(self._waiting) == 1 and self._failed is self._waiting[0])

    def step(self, is_alone: bool = False) -> None:
        """Look at the campaign, and send what is due. It `is_alone` once Veillée is closed."""
        self._look()
        now = self._clock.monotonic()
        waiting = self._waiting
        while len(waiting) > 1 and self._is_due(waiting[1], now):
            waiting.popleft()  # a later version is due, and holds all that this one does
        if not waiting or self._is_pausing(now):
            return
        if self._is_due(waiting[0], now):
            self._send_the_oldest(is_patient=not is_alone and not self._has_failed_for_long(now))
        elif self._has_a_correction_waited_too_long(now):
            # Each correction restarts the wait. So that a run of them can't leave the old text up
            # for ever, delete what they took back now, and post the rest later.
            self._corrected_at = None
            self._feed.send(waiting[-1].version, only_removes=True)

    def _is_due(self, sighting: Sighting, now: float) -> bool:
        return now >= sighting.seen_at + self._delay

    def _has_failed_for_long(self, now: float) -> bool:
        return self._failing_since is not None and now >= self._failing_since + PATIENCE

    def _has_a_correction_waited_too_long(self, now: float) -> bool:
        return self._corrected_at is not None and now >= self._corrected_at + LATE

    def _is_pausing(self, now: float) -> bool:
        """Is it too soon after a failure to try again?

        If Discord did not answer, every version waits. If it refused one, only that version waits.
        """
        has_another_version = self._waiting[0] is not self._failed
        if self._was_refused and has_another_version:
            return False
        return now < self._try_at

    def _send_the_oldest(self, is_patient: bool) -> None:
        """Send the first version that is waiting. If that fails, it stays for another try.

        While it `is_patient`, the GM is not told of a silent Discord, unless a deletion is waiting.
        """
        self._corrected_at = None
        outcome = self._feed.send(self._waiting[0].version, is_patient=is_patient)
        self._set_the_pause(outcome)
        if not outcome.failure:
            self._waiting.popleft()
        if not outcome.is_overtaken:
            self.has_sent = True
        elif not self._waiting:
            # A correction or a later story came before it could be sent, and no other version is
            # waiting. Forget the last look, so that the next one queues the present version.
            self._seen = None

    def _look(self) -> None:
        """Queue the present version, if it is new. A correction drops all that were waiting."""
        self._campaign.catch_up()
        seen = (self._campaign.last.id, self._channel.last_call(self._address))
        if seen == self._seen:
            return
        now = self._clock.monotonic()
        version = self._feed.present()
        if self._seen:
            last_operation, _last_call = self._seen
            if self._feed.is_corrected_since(last_operation):
                self._waiting.clear()
                if self._corrected_at is None:
                    self._corrected_at = now
        self._seen = seen
        self._waiting.append(Sighting(now, version))

    def _set_the_pause(self, outcome: SendingReport) -> None:
        """Wait longer after each failure in a row."""
        now = self._clock.monotonic()
        failure = outcome.failure
        if not failure:
            self._pause = 0
            self._failing_since = None
            return
        if self._failing_since is None:
            self._failing_since = now
        self._pause = min(LONGEST_PAUSE, max(FIRST_PAUSE, self._pause * 2))
        self._try_at = now + self._pause
        self._failed = self._waiting[0]
        self._was_refused = isinstance(failure, Rejected)


class FileFollower:
    """Follows a campaign's file, through any trouble with it."""

    def __init__(self, path: Path, is_alone: Callable[[], bool], clock: Timekeeper = time) -> None:
        self._path = path
        self._is_alone = is_alone  # says whether Veillée has been closed
        self._clock = clock
        self._alone_since: float | None = None

    def run(self) -> None:
        """Return once there is no channel, or Veillée is closed and nothing more can be done."""
        while True:
            try:
                with Campaign.open(self._path, "read_only") as campaign:
                    self._follow(campaign)
                return
            except Refusal as why:  # tell the GM that nothing is being posted, then try again
                notices.leave(self._path, HALTED, f"{halted_text()} {why.message}")
            if self._has_lingered():
                return
            if self._is_alone() and not self._path.exists():  # there is no file left to follow
                return
            self._clock.sleep(FIRST_PAUSE)

    def _follow(self, campaign: Campaign) -> None:
        """Keep a follower going for each of the campaign's channels, until it is time to end."""
        channel = Channel(campaign)
        followers: dict[Subscription, Follower] = {}
        with writing_in(channel):
            while subscriptions := channel.subscriptions:
                is_alone = self._is_alone()  # asked before looking, so no last line is missed
                followers = {
                    each: followers.get(each) or Follower(campaign, each, self._clock)
                    for each in subscriptions
                }
                for follower in followers.values():
                    follower.step(is_alone)
                if all(follower.has_sent for follower in followers.values()):
                    notices.withdraw(self._path, HALTED)
                has_sent_everything = all(follower.is_idle for follower in followers.values())
                is_stuck = all(follower.is_stuck for follower in followers.values())
                gives_up = self._has_lingered() and is_stuck
                if is_alone and (has_sent_everything or gives_up):
                    return
                self._clock.sleep(GLANCE)
        notices.withdraw(self._path, HALTED)

    def _has_lingered(self) -> bool:
        """Has Veillée been closed for `LINGER` seconds, since a call here first noticed it?"""
        now = self._clock.monotonic()
        if self._alone_since is None and self._is_alone():
            self._alone_since = now
        return self._alone_since is not None and now > self._alone_since + LINGER


def main(path: Path, language: str) -> None:
    """Follow that campaign.

    Veillée holds our standard input open for as long as it runs. So when a read of that input
    returns, Veillée has closed.
    """
    # Not through `sys.stdin`: Python aborts if it ends while a thread holds that buffer.
    waiting = Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    waiting.start()
    features.load()
    with speaking(language):
        try:
            FileFollower(path, is_alone=lambda: not waiting.is_alive()).run()
        except Exception:  # a fault of our own, which nobody else may be there to see
            notices.leave(path, HALTED, halted_text())
            raise


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
