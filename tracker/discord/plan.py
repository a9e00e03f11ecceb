"""Which messages to delete, edit and post, so that a channel holds the texts that it should."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import Factory, define

from tracker.discord.record import Message


@define
class Repairs:
    deletions: list[Message] = Factory(list)
    edits: list[tuple[Message, str]] = Factory(list)
    posts: list[str] = Factory(list)

    @property
    def is_empty(self) -> bool:
        return not (self.deletions or self.edits or self.posts)


def plan(held: Sequence[Message], wanted: Sequence[str]) -> Repairs:
    """The steps that make the `held` messages show the `wanted` texts, in order.

    Discord can't insert a message, so each one after a new paragraph takes the text of the one
    before. The edits that remove something from the channel come before those that only move it.
    """
    steps = Repairs()
    placed = 0  # how many of the texts have a message so far
    for index, message in enumerate(held):
        if placed == len(wanted) or not message.can_take(wanted[placed]):
            steps.deletions.append(message)
            continue
        text = wanted[placed]
        if not message.holds(text):
            # If there are messages to spare and one just ahead has this text, deleting is enough.
            surplus = (len(held) - index) - (len(wanted) - placed)
            just_ahead = range(index + 1, index + 1 + surplus)
            if any(held[later].holds(text) for later in just_ahead):
                steps.deletions.append(message)
                continue
            steps.edits.append((message, text))
        placed += 1
    steps.posts = list(wanted[placed:])
    stale = set(out_of_the_story(held, wanted))
    removing = [(message, text) for message, text in steps.edits if message in stale]
    moving = [(message, text) for message, text in steps.edits if message not in stale]
    steps.edits = removing + moving
    return steps


def out_of_the_story(held: Iterable[Message], wanted: Iterable[str]) -> list[Message]:
    """The messages that may show a text which the story no longer has, or not that often."""
    left = Counter(wanted)
    stale = []
    for message in held:
        if all(left[text] > 0 for text in message.may_show):
            left.subtract(message.may_show)
        else:
            stale.append(message)
    return stale


def without(texts: Iterable[str], others: Iterable[str]) -> list[str]:
    """Those texts, less one for each of the others that is the same."""
    left = Counter(others)
    kept = []
    for text in texts:
        if left[text] > 0:
            left[text] -= 1
        else:
            kept.append(text)
    return kept
