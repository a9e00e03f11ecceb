"""When the two caches are written: the snapshots of the state, and the search index.

Both can be made again from the log. A snapshot goes in with the line that is being written. If the
file is only being read, a few are gathered, then written in a transaction of their own.

A link is one entry's place in the story. A revision is one version of an entry, and the index takes
them in as they were written. An operation is anything that was done to the file.
"""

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
REVISIONS_PER_WRITE = 64  # the index is brought up to date once so many are waiting
EVENTS_WORTH_AN_INDEX = 4_096  # a search indexes a campaign this large, however few its lines


class Cache:
    """One file's snapshots and search index. A write made only for them may fail in silence."""

    def __init__(self, log: Log) -> None:
        self.snapshots = Snapshots(log.file, FOLD_VERSION)
        self.index = Index(log, searchable)
        self._log = log
        self._file = log.file
        self._waiting: list[tuple[Link, bytes]] = []  # snapshots that are not written yet
        self._writable = log.file.access == "write"

    def save(self, link: Link, snapshot: bytes) -> None:
        """Keep the snapshot of the moment after that link: now, or at the next `flush`."""
        if self._file.writing:
            self.snapshots.save(link, snapshot)
        elif self._writable:
            self._waiting.append((link, snapshot))
            if len(self._waiting) >= SNAPSHOTS_PER_WRITE:
                self.flush()

    def flush(self) -> None:
        """Write the snapshots that are waiting."""
        waiting = self._waiting
        self._waiting = []

        def save_all() -> None:
            for link, snapshot in waiting:
                self.snapshots.save(link, snapshot)

        if waiting:
            self._try_to_write(save_all)

    def keep_index(self, last: Operation, progress: Progress, at_once: bool = False) -> None:
        """Bring the search index up to date, if it has fallen far enough behind `last`.

        With `at_once`, which is for a search, any lag is enough, unless the campaign is too small
        to need an index. The index is written in a transaction of its own, so that a damaged index
        never keeps a line from being stored.
        """
        if self._file.writing or not self._writable:
            return
        with suppress(StoreError), querying(self._file.path):
            covered = self.index.covered()  # the last revision that is indexed; 0 with no index
            behind = last.last_revision - covered
            is_worth_it = covered > 0 or last.last_event >= EVENTS_WORTH_AN_INDEX
            if behind >= REVISIONS_PER_WRITE or (at_once and is_worth_it and behind > 0):
                self._try_to_write(lambda: self.index.extend(self._log.last().id, progress))

    def _try_to_write(self, write: Callable[[], object]) -> None:
        """Run `write` in a transaction, and ignore any trouble with the file.

        After one failure, such as a read-only file, no more writes are tried.
        """
        self._writable = False  # and it stays so, unless `write` succeeds
        with suppress(StoreError), querying(self._file.path), self._file.transaction():
            write()
            self._writable = True
