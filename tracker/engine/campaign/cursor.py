"""A cursor moves along the story, and folds each entry's events: it applies them to the state.

Every so often it saves a snapshot of that state, so that the next cursor can start from there. A
link is one entry's place in the story, its depth is its position from 0, and the tip is the last
link. A span says where one link's events are stored.
"""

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
    """A link, and the moment just after it: the state as the GM and as the players know it."""

    def __init__(self, log: Log, cache: Cache, link: Link, moment: Moment, spacing: int) -> None:
        self._log = log
        self._cache = cache
        self.link = link
        self.moment = moment
        self._spacing = spacing  # how many events to fold from one snapshot to the next
        self._since_snapshot = 0  # how many were folded since the last

    @classmethod
    def at_start(cls, log: Log, cache: Cache, tip: Link) -> "Cursor":
        """A cursor at the campaign's creation, where every version of the story begins."""
        link = log.ancestor(tip, 0)
        started, *others = events_of(log, link)
        if not isinstance(started, CampaignStarted):
            raise Unreadable("the log does not begin with the campaign")
        moment = Moment.initial(started)
        moment.fold(others)
        return cls(log, cache, link, moment, EVENTS_PER_SNAPSHOT)

    @classmethod
    def at(cls, log: Log, cache: Cache, link: Link, progress: Progress) -> "Cursor":
        """A cursor at that link. It starts from the nearest snapshot, and folds the rest."""
        nearest = cache.snapshots.nearest(link)
        if nearest:
            start, snapshot = nearest
            cursor = cls(log, cache, start, Moment.thaw(snapshot), _spacing(snapshot))
        else:
            cursor = cls.at_start(log, cache, link)
        cursor._fold_up_to(link, progress)
        cache.flush()
        return cursor

    def _fold_up_to(self, end: Link, progress: Progress) -> None:
        """Move on to a later link, reading a snapshot's worth of events at a time."""
        start = self.link.depth
        stretch: list[EventRun] = []
        event_count = 0
        for depth, span in enumerate(self._log.spans(end, start + 1), start + 1):
            _link_id, first_event, last_event = span
            stretch.append(span)
            event_count += last_event - first_event + 1
            if event_count >= self._spacing or depth == end.depth:
                self.read(stretch)
                self._snapshot_if_due()
                progress(depth - start, end.depth - start)
                stretch = []
                event_count = 0

    def step(self, link: Link, events: Sequence[Event], in_play: bool = False) -> None:
        """Move on to a link that has just been appended."""
        self.moment.fold(events)
        self.link = link
        self._since_snapshot += len(events)
        self._snapshot_if_due(CLOSER_IN_PLAY if in_play else 1)

    def jump(self, link: Link, snapshot: bytes) -> None:
        """Move on to a link whose moment is already known."""
        self.link = link
        self.moment = Moment.thaw(snapshot)
        self._save(snapshot)

    def read(self, spans: Sequence[EventRun]) -> None:
        """Move on through stored links, whose events are read from the log."""
        for rows in self._log.events(spans):
            try:
                self.moment.fold(EVENTS.decode(rows))
            except (LookupError, TypeError) as error:
                raise Unreadable("an event does not fit the story") from error
            self._since_snapshot += len(rows)
        last_link_id, _first_event, _last_event = spans[-1]
        self.link = self._log.link(last_link_id)

    def _snapshot_if_due(self, closer: int = 1) -> None:
        """Save a snapshot if enough events have gone by. With `closer=4`, a quarter is enough."""
        if self._since_snapshot * closer >= self._spacing:
            self._save(self.moment.freeze())

    def _save(self, snapshot: bytes) -> None:
        self._cache.save(self.link, snapshot)
        self._since_snapshot = 0
        self._spacing = _spacing(snapshot)


def events_of(log: Log, link: Link) -> list[Event]:
    return EVENTS.decode(log.events_of(link))


def _spacing(snapshot: bytes) -> int:
    """How many events to fold before the next snapshot, after one of this size."""
    return max(EVENTS_PER_SNAPSHOT, len(snapshot) // BYTES_PER_EVENT)
