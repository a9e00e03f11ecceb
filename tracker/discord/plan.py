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
    """Work out the steps that make the `held` messages show the `wanted` texts, in order.

    `held` is the messages that the channel has now. Discord can't insert a message. So when a text
    is added in the middle, every later message is edited to show the text before its own, and the
    last text is posted anew. Edits that remove a text from the channel come before those that only
    move one.
    """
    steps = Repairs()
    placed = 0  # how many of the texts have a message so far
    for index, message in enumerate(held):
        # A message can't take a text while a change that Discord has not confirmed may still land.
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
    """Return `texts` less `others`, counting repeats: a, a, b less a gives a, b."""
    left = Counter(others)
    kept = []
    for text in texts:
        if left[text] > 0:
            left[text] -= 1
        else:
            kept.append(text)
    return kept
