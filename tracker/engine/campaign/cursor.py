"""The fold, kept in step with the log, leaving snapshots behind it."""

from collections.abc import Sequence

from events.base import EVENTS, Event
from events.codec import Unreadable
from events.frame import CampaignStarted
from store.audit import Progress
from store.log import EventRun, Log
from store.rows import Link
from tracker.engine.campaign.cache import Cache
from tracker.engine.campaign.moment import Moment

EVENTS_PER_SNAPSHOT = 384
CLOSER_IN_PLAY = 4  # in play, snapshots come this many times as often, to keep `undo` quick
BYTES_PER_EVENT = 64  # a large cast makes large snapshots, so they are spaced out to match


class Cursor:
    """The moment just after one link."""

    def __init__(self, log: Log, cache: Cache, link: Link, moment: Moment, spacing: int) -> None:
        self._log, self._cache, self.link, self.moment = log, cache, link, moment
        self._since_snapshot, self._spacing = 0, spacing  # events

    @classmethod
    def at_start(cls, log: Log, cache: Cache, tip: Link) -> "Cursor":
        """At the campaign's creation, where every version of the story begins."""
        link = log.ancestor(tip, 0)
        started, *others = events_of(log, link)
        if not isinstance(started, CampaignStarted):
            raise Unreadable("the log does not begin with the campaign")
        moment = Moment.initial(started)
        moment.fold(others)
        return cls(log, cache, link, moment, EVENTS_PER_SNAPSHOT)

    @classmethod
    def at(cls, log: Log, cache: Cache, link: Link, progress: Progress) -> "Cursor":
        """Start from the nearest snapshot, and fold the rest, a snapshot's worth at a time."""
        if nearest := cache.snapshots.nearest(link):
            cursor = cls(log, cache, nearest[0], Moment.thaw(nearest[1]), _spacing(nearest[1]))
        else:
            cursor = cls.at_start(log, cache, link)
        start, stretch, size = cursor.link, [], 0
        for depth, span in enumerate(log.spans(link, start.depth + 1), start.depth + 1):
            stretch.append(span)
            size += span[2] - span[1] + 1
            if size >= cursor._spacing or depth == link.depth:
                cursor.read(stretch)
                cursor._snapshot_if_due()
                progress(depth - start.depth, link.depth - start.depth)
                stretch, size = [], 0
        cache.flush()
        return cursor

    def step(self, link: Link, events: Sequence[Event], in_play: bool = False) -> None:
        """Move on to a link that has just been appended."""
        self.moment.fold(events)
        self.link = link
        self._since_snapshot += len(events)
        self._snapshot_if_due(CLOSER_IN_PLAY if in_play else 1)

    def jump(self, link: Link, snapshot: bytes) -> None:
        """Move on to a link whose moment is already known."""
        self.link, self.moment = link, Moment.thaw(snapshot)
        self._save(snapshot)

    def read(self, spans: Sequence[EventRun]) -> None:
        """Move on through stored links."""
        for rows in self._log.events(spans):
            try:
                self.moment.fold(EVENTS.decode(rows))
            except (LookupError, TypeError) as error:
                raise Unreadable("an event does not fit the story") from error
            self._since_snapshot += len(rows)
        self.link = self._log.link(spans[-1][0])

    def _snapshot_if_due(self, closer: int = 1) -> None:
        if self._since_snapshot * closer >= self._spacing:
            self._save(self.moment.freeze())

    def _save(self, snapshot: bytes) -> None:
        self._cache.save(self.link, snapshot)
        self._since_snapshot, self._spacing = 0, _spacing(snapshot)


def events_of(log: Log, link: Link) -> list[Event]:
    return EVENTS.decode(log.events_of(link))


def _spacing(snapshot: bytes) -> int:
    return max(EVENTS_PER_SNAPSHOT, len(snapshot) // BYTES_PER_EVENT)
