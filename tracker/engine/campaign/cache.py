"""When snapshots are written: with the line that is due one, or in passing while reading."""

from contextlib import suppress

from replay.moment import FOLD_VERSION
from store.errors import StoreError, querying
from store.log import Log
from store.rows import Link
from store.snapshots import Snapshots

SNAPSHOTS_PER_WRITE = 64


class Cache:
    """The snapshots of one file. Outside a write, saving one is a favour that may be skipped."""

    def __init__(self, log: Log) -> None:
        self.snapshots = Snapshots(log.file, FOLD_VERSION)
        self._file = log.file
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
        """After one failure, such as a read-only file, it stops trying."""
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._writable = False
            with suppress(StoreError), querying(self._file.path), self._file.transaction():
                for link, snapshot in waiting:
                    self.snapshots.save(link, snapshot)
                self._writable = True
