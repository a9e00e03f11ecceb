"""Stepping through the story: where the replay viewer is, and what it has to show there.

An entry is a line that was played. Its depth is its position in the story, from 1.

A session's rank is its position among the sessions. A link is an entry's place in the story, and
its revision has the text that was typed.
"""

from collections.abc import Callable, Iterator

from events.ids import Id
from replay.frame import Scene, Session
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.recap.build import session_ranks, session_start
from tracker.views.answer import answer
from tracker.views.lines import QUIET, Line
from tracker.views.surroundings import Walks

NEARBY = 100  # entries that are listed on each side of the current one: more than a screen holds


def session_span(campaign: Campaign, session: int | str | None) -> tuple[int, int]:
    """Return the first and last depth of a session: by its number, "all", or None for the latest.

    The latest session runs to the end of the story, with whatever has been prepared since.
    """
    story = campaign.story
    state = campaign.state
    ranks = session_ranks(state, session)
    first = session_start(story, state, ranks[0])
    if ranks[-1] >= state.session.rank:
        return first, story.length
    start_of_the_next = session_start(story, state, ranks[-1] + 1, after=first)
    return first, start_of_the_next - 1


def printed(campaign: Campaign, session: int | str | None) -> Iterator[Line]:
    """Replay a session where there is no terminal: each line as it was typed, and its answer."""
    story = campaign.story
    walks = Walks(campaign)
    first, last = session_span(campaign, session)
    for entry, link in zip(story.entries(first, last), story.links(first, last), strict=True):
        yield Line(f"> {entry.text}", QUIET)
        yield from answer(campaign, entry, link, walks).printed()


class Reel:
    """A position in the story. Each move reads from the file all that the viewer shows there."""

    def __init__(self, campaign: Campaign, depth: int) -> None:
        self._campaign = campaign
        self.story = campaign.story
        self.go_to(depth)

    def go_to(self, depth: int) -> None:
        """Move to that depth, or as near to it as the story goes."""
        story = self.story
        campaign = self._campaign
        depth = max(1, min(depth, story.length))
        self.depth = depth
        self.entry = story.entry_at(depth)
        self.answer = answer(campaign, self.entry).printed()
        # The states on either side of the entry, and today's names for those who are in them.
        self.before = story.moment(depth - 1).state
        self.after = story.moment(depth).state
        self.names: dict[Id, str] = {who: campaign.name_of(who) for who in self.after.characters}
        # The typed text of the entries around it, by their number.
        links = story.links(max(1, depth - NEARBY), min(story.length, depth + NEARBY))
        self.nearby = {link.entry: story.log.revision(link.revision).text for link in links}

    def forward(self, part_of: Callable[[State], Scene | Session]) -> None:
        """Move to the start of the next scene or session, or else to the end.

        `part_of` says which of the two is meant, by picking it out of a state.
        """
        opened_by = part_of(self.after).entry

        def is_in_another(state: State) -> bool:
            return part_of(state).entry != opened_by

        self.go_to(self.story.first_depth(is_in_another, self.depth))

    def back(self, part_of: Callable[[State], Scene | Session]) -> None:
        """Move to the start of this scene or session or, if already there, of the one before."""
        opened_by = part_of(self.before).entry
        self.go_to(self.story.depth_of(opened_by))
