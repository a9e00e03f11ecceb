"""The state before or after each of several entries. It is quickest in the story's order."""

from collections.abc import Sequence

from events.base import Event
from store.rows import Link
from tracker.engine.campaign.cursor import Cursor
from tracker.engine.campaign.moment import Moment
from tracker.engine.campaign.story import Story

NEAR = 64  # entries. To go further ahead than this, start again from a snapshot


class Walk:
    def __init__(self, story: Story) -> None:
        self._story, self._log = story, story.log
        self._cursor: Cursor | None = None
        self._asked = 0  # the depth that was last asked for

    def before(self, link: Link) -> Moment:
        """The next call may change the returned moment in place, so use it at once."""
        return self._just_before(link).moment

    def after(self, link: Link, events: Sequence[Event]) -> Moment:
        cursor = self._just_before(link)
        cursor.moment.fold(events)
        cursor.link = link
        return cursor.moment

    def follow(self, link: Link, events: Sequence[Event]) -> None:
        """Fold events that the caller has already read, if a moment was asked for lately."""
        if self._cursor and self._cursor.link.id == link.parent and link.depth < self._asked + NEAR:
            self._cursor.moment.fold(events)
            self._cursor.link = link

    def _just_before(self, link: Link) -> Cursor:
        cursor, story, self._asked = self._cursor, self._story, link.depth
        if cursor is None or not 0 < link.depth - cursor.link.depth <= NEAR:
            cursor = Cursor.at(self._log, story.cache, self._log.link(link.parent), story.progress)
        elif cursor.link.id != link.parent:
            cursor.read(list(self._log.spans(self._log.link(link.parent), cursor.link.depth + 1)))
        self._cursor = cursor
        return cursor
