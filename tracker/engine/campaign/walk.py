"""Getting the state before or after several entries, without folding from a snapshot each time.

A link is one entry's place in the story, and its depth is its position. A moment is the state
there. A cursor starts from a snapshot, which is a stored moment, and folds (applies) the events of
each later link.
"""

from collections.abc import Sequence

from events.base import Event
from store.rows import Link
from tracker.engine.campaign.cursor import Cursor
from tracker.engine.campaign.moment import Moment
from tracker.engine.campaign.story import Story

NEAR = 64  # entries. To go further ahead than this, start again from a snapshot


class Walk:
    """A cursor that is moved to each entry asked for. It is quickest in the story's order."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._log = story.log
        self._cursor: Cursor | None = None
        self._asked = 0  # the depth that was last asked for

    def before(self, link: Link) -> Moment:
        """The moment just before that link. The next call may change it, so use it at once."""
        return self._just_before(link).moment

    def after(self, link: Link, events: Sequence[Event]) -> Moment:
        """The moment just after that link, whose events the caller has already read."""
        cursor = self._just_before(link)
        cursor.moment.fold(events)
        cursor.link = link
        return cursor.moment

    def follow(self, link: Link, events: Sequence[Event]) -> None:
        """Move past a link whose events the caller has just read, to save reading them again.

        That is done only if the cursor is just before the link, and a moment was asked for lately.
        Otherwise the work would probably be wasted.
        """
        cursor = self._cursor
        if cursor is None or cursor.link.id != link.parent:
            return
        if link.depth < self._asked + NEAR:
            cursor.moment.fold(events)
            cursor.link = link

    def _just_before(self, link: Link) -> Cursor:
        """Move the cursor to that link's parent.

        A cursor only goes forward. For a link that is behind it or far ahead, a new one is started.
        """
        self._asked = link.depth
        cursor = self._cursor
        if cursor is None or not 0 < link.depth - cursor.link.depth <= NEAR:
            parent = self._log.link(link.parent)
            cursor = Cursor.at(self._log, self._story.cache, parent, self._story.progress)
        elif cursor.link.id != link.parent:
            parent = self._log.link(link.parent)
            links_between = self._log.spans(parent, start=cursor.link.depth + 1)
            cursor.read(list(links_between))
        self._cursor = cursor
        return cursor
