"""Snapshots: stored copies of the state at some points of the story. They are only a cache.

A link is one point of the story, and its `parent` is the one before. A link's past never changes,
so a snapshot is never stale. The fold is the code that works a state out from events. A snapshot
that was made by another version of it, or that is damaged, is passed over.
"""

import sqlite3
import zlib

from store import schema
from store.errors import problem_of
from store.file import File
from store.rows import Link

# From link ?1, walk up through the parents until one has a snapshot made by fold version ?2. The
# first row is a made-up child of ?1, so that ?1 is tried too. If no such snapshot exists anywhere,
# the walk does not start. A parent's id is always lower, and checking that rules out an endless
# walk in a damaged file.
_NEAREST = f"""
    WITH RECURSIVE up(id, parent, found) AS (
        SELECT ?1 + 1, ?1, NULL WHERE EXISTS (SELECT 1 FROM snapshots WHERE fold_version = ?2)
        UNION ALL
        SELECT links.id, links.parent, snapshots.link FROM up
        JOIN links ON links.id = up.parent
        LEFT JOIN snapshots ON snapshots.link = links.id AND snapshots.fold_version = ?2
        WHERE up.found IS NULL AND links.id < up.id
    ) SELECT {", ".join(f"links.{name}" for name in Link._fields)}, checksum, CAST(state AS BLOB)
    FROM up
    JOIN links ON links.id = up.found JOIN snapshots ON snapshots.link = up.found"""


class Snapshots:
    """The table of snapshots. Each is compressed, and has a checksum that is tied to its link."""

    def __init__(self, file: File, fold_version: int) -> None:
        self._file = file
        self._version = fold_version
        self._damaged: set[int] = set()  # links whose snapshots are to go at the next `save`
        self._table_is_broken = False

    def nearest(self, link: Link) -> tuple[Link, bytes] | None:
        """The latest sound snapshot at or before `link`."""
        start = link.id
        while rows := self._rows(_NEAREST, start, self._version):
            *fields, checksum, packed = rows[0]
            found = Link._make(fields)
            # The link's id seeds the checksum, so a snapshot under the wrong link fails too.
            if checksum == zlib.crc32(packed or b"", found.id):
                return found, zlib.decompress(packed)
            self._damaged.add(found.id)
            start = found.parent
        return None

    def links(self, since: int = 0) -> set[int]:
        """The links that have a snapshot of this fold."""
        sql = "SELECT link FROM snapshots WHERE fold_version = ? AND link >= ?"
        return {row[0] for row in self._rows(sql, self._version, since)}

    def of(self, link: Link) -> bytes | None:
        """The snapshot at that very link, if it has a sound one."""
        nearest = self.nearest(link)
        if nearest is None:
            return None
        found, snapshot = nearest
        return snapshot if found == link else None

    def save(self, link: Link, state: bytes) -> None:
        """Store a link's snapshot, inside the caller's transaction."""
        if self._table_is_broken:
            return
        packed = zlib.compress(state, level=1)
        row = link.id, self._version, zlib.crc32(packed, link.id), packed
        self._file.execute(schema.SNAPSHOTS)
        for damaged in self._damaged:
            self._file.execute("DELETE FROM snapshots WHERE link = ?", (damaged,))
        self._damaged.clear()
        self._file.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)

    def clear(self) -> None:
        self._table_is_broken = False
        self._file.execute("DROP TABLE IF EXISTS snapshots")
        self._file.execute(schema.SNAPSHOTS)

    def _rows(self, sql: str, *parameters: int) -> list[sqlite3.Row]:
        """A query's rows; none if the table is missing or damaged."""
        try:
            return [] if self._table_is_broken else self._file.rows(sql, parameters)
        except sqlite3.DatabaseError as error:
            if problem_of(error) not in ("damaged", "unexpected"):  # "no such table" is unexpected
                raise
            self._table_is_broken = problem_of(error) == "damaged"
            return []
