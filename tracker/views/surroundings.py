"""The states just before and just after an entry.

Some of an answer is stated by no event, such as "Ana now carries too much". It is found by
comparing these two states.

An entry is a line that was played. Its link is its place in the story, and `campaign.last.tip` is
the id of the story's last link.
"""

from functools import cached_property

from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry, Link
from tracker.engine.campaign.walk import Walk
from tracker.voice import Voice


class Walks:
    """Two cursors that replay the story forwards: one stops before each entry, the other after.

    Entries that are answered in the story's order share them, and so no replay starts afresh.
    """

    def __init__(self, campaign: Campaign) -> None:
        story = campaign.story
        self.before = Walk(story)
        self.after = Walk(story)


class Surroundings:
    """An entry, with the state on either side of it.

    Each state is worked out only if it is asked for. A walk changes its state in place, so these
    states are valid only until those of another entry are asked for.
    """

    def __init__(self, campaign: Campaign, entry: Entry, link: Link, walks: Walks) -> None:
        self.entry = entry
        self._campaign = campaign
        self._link = link  # the entry's place in the story
        self._walks = walks

    @cached_property
    def before(self) -> State:
        return self._walks.before.before(self._link).state

    @cached_property
    def after(self) -> State:
        is_the_latest = self._link.id == self._campaign.last.tip
        if is_the_latest:
            return self._campaign.state
        return self._walks.after.after(self._link, self.entry.events).state

    @property
    def voice(self) -> Voice:
        """The state just after the entry, for wording it, but with today's names."""
        return Voice(self.after, self._campaign.name_of, self.entry.clock)
