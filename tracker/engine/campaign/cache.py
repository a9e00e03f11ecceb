"""When the caches are written: along with a line of play, or on their own while reading."""

from collections.abc import Callable
from contextlib import suppress

from store.audit import Progress
from store.errors import StoreError, querying
from store.log import Log
from store.rows import Link, Operation
from store.search import Index
from store.snapshots import Snapshots
from tracker.engine.campaign.moment import FOLD_VERSION
from tracker.text import searchable

SNAPSHOTS_PER_WRITE = 64
REVISIONS_PER_WRITE = 64  # that may wait to be indexed
EVENTS_WORTH_AN_INDEX = 4_096  # even in a few lines


class Cache:
    """One file's snapshots and search index. A write made only for them may fail in silence."""

    def __init__(self, log: Log) -> None:
        self.snapshots = Snapshots(log.file, FOLD_VERSION)
        self.index = Index(log, searchable)
        self._log, self._file = log, log.file
        self._waiting: list[tuple[Link, bytes]] = []
        self._writable = log.file.access == "write"

    def save(self, link: Link, snapshot: bytes) -> None:
        if self._file.writing:
            self.snapshots.save(link, snapshot)
        elif self._writable:
            self._waiting.append((link, snapshot))
            if len(self._waiting) >= SNAPSHOTS_PER_WRITE:
                self.flush()

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []

        def save_all() -> None:
            for link, snapshot in waiting:
                self.snapshots.save(link, snapshot)

        if waiting:
            self._in_passing(save_all)

    def keep_index(self, last: Operation, progress: Progress, at_once: bool = False) -> None:
        """In a transaction of its own, so that a damaged index never costs a line."""
        if self._file.writing or not self._writable:
            return
        with suppress(StoreError), querying(self._file.path):
            covered = self.index.covered()
            behind = last.last_revision - covered
            is_worth_it = covered or last.last_event >= EVENTS_WORTH_AN_INDEX
            if behind >= REVISIONS_PER_WRITE or (at_once and is_worth_it and behind > 0):
                self._in_passing(lambda: self.index.extend(self._log.last().id, progress))

    def _in_passing(self, write: Callable[[], object]) -> None:
        """After one failure, such as a read-only file, it stops trying."""
        self._writable = False
        with suppress(StoreError), querying(self._file.path), self._file.transaction():
            write()
            self._writable = True
