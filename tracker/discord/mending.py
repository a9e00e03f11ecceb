"""Making the requests that bring a channel up to date, whatever becomes of each.

A post that gets no answer can't be found again, nor safely repeated: a webhook can't list its
messages, and Discord ignores its `nonce`. So a message is posted blank, and given its text by an
edit once its id is on disk. No text is then ever in a message that we can't delete.

The record lists our messages in the channel, which are called `held`. `wanted` is the texts that
they should show. A message is stale if it shows a text that the story no longer has, and stuck if
Discord has refused to edit or to delete it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from attrs import evolve

from tracker.discord.plan import Repairs, out_of_the_story, plan, without
from tracker.discord.record import BLANK, Message, Record
from tracker.discord.webhook import (
    ABOUT_THE_TEXT,
    ARCHIVED,
    LOCKED,
    Failure,
    Rejected,
    TooFast,
    Unreachable,
    Webhook,
)

TRIES = 8  # answers of "too fast" in a row, before Discord counts as unreachable


class Overtaken(Exception):
    """The story was corrected, or its posting stopped, while the requests were being made."""


class _ThinkAgain(Exception):
    """An answer from Discord has spoiled the plan, so a new one must be made."""


def ours_to_post(record: Record, told: list[str]) -> list[str]:
    """The story's messages, less those that another computer posted or that Discord refuses."""
    refused = record.refused
    return [text for text in without(told, record.elsewhere) if text not in refused]


class Mending:
    """One go at a channel. What Discord refuses is passed over, so that nothing waits behind it."""

    def __init__(
        self, record: Record, webhook: Webhook, told: list[str], is_overtaken: Callable[[], bool]
    ) -> None:
        self._record = record
        self._webhook = webhook
        self._told = told  # the story's messages, which the channel should hold
        self._is_overtaken = is_overtaken
        self.may_post = True
        self.may_edit = True  # if False, it only deletes
        self.done = Counter[str]()  # how many messages were posted, edited and deleted
        self.rejected: Rejected | None = None  # the latest refusal that was not about a text
        self._not_editable: set[str] = set()  # by id
        self._not_deletable: set[str] = set()
        self._has_woken_the_thread = False
        self._times_too_fast = 0

    def run(self) -> None:
        """Make a plan and carry it out, and again whenever one is spoiled."""
        while True:
            try:
                self._carry_out(self._plan())
                return
            except _ThinkAgain:
                pass
            except TooFast:
                self._times_too_fast += 1
                if self._times_too_fast == TRIES:
                    raise Unreachable from None

    def _plan(self) -> Repairs:
        """What to delete, edit and post, less what Discord has already refused."""
        held = self._record.messages
        wanted = ours_to_post(self._record, self._told)
        stale = set(out_of_the_story(held, wanted))
        deletable = [each for each in held if each in stale and each.id not in self._not_deletable]
        if not self.may_edit:
            return Repairs(deletions=deletable)
        steps = self._plan_for_free_messages(held, wanted, stale)
        # A stale message that can't be edited is left out of that plan, but may still be deleted.
        steps.deletions += [each for each in deletable if each.id in self._not_editable]
        return steps

    def _plan_for_free_messages(
        self, held: list[Message], wanted: list[str], stale: set[Message]
    ) -> Repairs:
        """The plan for the messages that are not stuck.

        If a stuck message already shows a wanted text, no other message is given that text.
        """
        stuck_ids = self._not_editable | self._not_deletable
        already_shown = [each.text for each in held if each.id in stuck_ids and each not in stale]
        wanted = without(wanted, already_shown)
        free = [each for each in held if each.id not in stuck_ids]
        steps = plan(free, wanted)
        if steps.posts and not self.may_post:
            return _plan_with_no_posts(free, wanted, stale, excess=len(steps.posts))
        return steps

    def _carry_out(self, steps: Repairs) -> None:
        for message in steps.deletions:
            self._delete(message)
        for message, text in steps.edits:
            self._edit(message, text)
        for text in steps.posts:
            self._edit(self._post_a_blank(), text)

    def _take_our_turn(self) -> None:
        """Wait for the rate limit, then give up if the story has been corrected meanwhile."""
        self._webhook.wait_for_our_turn()
        if self._is_overtaken():
            raise Overtaken

    @contextmanager
    def _noting_the_request(self, message: Message, meanwhile: Message) -> Iterator[None]:
        """Record the message as `meanwhile` while a request about it is made.

        That note stays unless we learn what became of the request. If it surely failed, `message`
        is recorded again.
        """
        self._take_our_turn()
        self._record.note(meanwhile)
        try:
            yield
        except Failure as failure:
            if not failure.may_be_done:
                self._record.note(message)
            raise
        self._times_too_fast = 0

    def _delete(self, message: Message) -> None:
        try:
            with self._noting_the_request(message, evolve(message, is_going=True)):
                self._webhook.delete(message.id)
        except Rejected as why:
            if not self._tried_to_wake_the_thread(why):
                self.rejected = why
                self._not_deletable.add(message.id)
            raise _ThinkAgain from None
        self._record.note_gone(message)
        if message.text != BLANK:
            self.done["deleted"] += 1

    def _edit(self, message: Message, text: str) -> None:
        """Give a message that text. If someone has deleted it, the plan is spoiled."""
        try:
            with self._noting_the_request(message, evolve(message, unanswered=text)):
                is_there = self._webhook.edit(message.id, text)
        except Rejected as why:
            self._learn_from_refused_edit(message, text, why)
            raise _ThinkAgain from None
        if not is_there:
            self._record.note_gone(message)
            if message.text == BLANK:  # a bot may be deleting each one as it comes
                raise Unreachable
            raise _ThinkAgain
        self._record.note(Message(message.id, text, message.unanswered))
        self.done["posted" if message.text == BLANK else "edited"] += 1

    def _learn_from_refused_edit(self, message: Message, text: str, why: Rejected) -> None:
        """Learn from an edit that was refused what else is not worth asking."""
        if why.code in ABOUT_THE_TEXT:
            self._record.note_refused(text, why.reason)
        elif not self._tried_to_wake_the_thread(why):
            self.rejected = why
            self._not_editable.add(message.id)
            # If the thread is closed, or even a blank can't be edited, no other edit will work.
            if why.code in (ARCHIVED, LOCKED) or message.text == BLANK:
                self.may_edit = False

    def _tried_to_wake_the_thread(self, why: Rejected) -> bool:
        """If the refusal is for an archived thread, try once to open it. Say whether we tried.

        Posting a blank message opens a thread. The next plan uses that message, or deletes it.
        """
        if why.code != ARCHIVED or self._has_woken_the_thread:
            return False
        with suppress(_ThinkAgain):
            self._post_a_blank()
        self._has_woken_the_thread = True
        return True

    def _post_a_blank(self) -> Message:
        """Post a message with no text yet, and record its id."""
        self._take_our_turn()
        self._record.note_posting(True)  # this note stays if we never learn the new message's id
        try:
            message = Message(self._webhook.post(BLANK), BLANK)
        except Failure as failure:
            if not failure.may_be_done:
                self._record.note_posting(False)
            if not isinstance(failure, Rejected):
                raise
            self.rejected = failure
            self.may_post = False
            raise _ThinkAgain from None
        self._record.note_posted(message)
        self._times_too_fast = 0
        return message


def _plan_with_no_posts(
    held: list[Message], wanted: list[str], stale: set[Message], excess: int
) -> Repairs:
    """A plan for a channel that takes no new post, and has `excess` more texts than messages.

    The texts that are left out are the last of those that it does not show yet. Otherwise, moving
    texts down to make room would push out some that it does show. So two messages that show A and C
    stay as they are, when the story is A, B, C.
    """
    shown = [each.text for each in held if each not in stale and each.text != BLANK]
    missing = without(wanted, shown)
    steps = plan(held, _less_the_last(wanted, missing[-excess:]))
    steps.posts = []
    return steps


def _less_the_last(texts: list[str], others: list[str]) -> list[str]:
    """Like `without`, but of two texts that are the same, the later one goes."""
    return list(reversed(without(reversed(texts), others)))
