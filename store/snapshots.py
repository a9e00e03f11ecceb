"""Snapshots: the folded state at some links. Only a cache.

A link's past never changes, so a snapshot is never stale. One that is damaged, or was made by
another version of the fold, is passed over.
"""

import sqlite3
import zlib

from store import schema
from store.errors import problem_of
from store.file import File
from store.rows import Link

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
    def __init__(self, file: File, fold_version: int) -> None:
        self._file, self._version = file, fold_version
        self._damaged: set[tuple[int]] = set()
        self._table_is_broken = False

    def nearest(self, link: Link) -> tuple[Link, bytes] | None:
        """The latest sound snapshot at or before `link`."""
        start = link.id
        while rows := self._rows(_NEAREST, start, self._version):
            *fields, checksum, packed = rows[0]
            found = Link._make(fields)
            if checksum == zlib.crc32(packed or b"", found.id):
                return found, zlib.decompress(packed)
            self._damaged.add((found.id,))
            start = found.parent
        return None

    def links(self, since: int = 0) -> set[int]:
        """The links that have a snapshot of this fold."""
        sql = "SELECT link FROM snapshots WHERE fold_version = ? AND link >= ?"
        return {row[0] for row in self._rows(sql, self._version, since)}

    def of(self, link: Link) -> bytes | None:
        found = self.nearest(link)
        return found[1] if found and found[0] == link else None

    def save(self, link: Link, state: bytes) -> None:
        if self._table_is_broken:
            return
        packed = zlib.compress(state, level=1)
        row = link.id, self._version, zlib.crc32(packed, link.id), packed
        self._file.execute(schema.SNAPSHOTS)
        self._file.execute_many("DELETE FROM snapshots WHERE link = ?", self._damaged)
        self._damaged.clear()
        self._file.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)

    def clear(self) -> None:
        self._table_is_broken = False
        self._file.execute("DROP TABLE IF EXISTS snapshots")
        self._file.execute(schema.SNAPSHOTS)

    def _rows(self, sql: str, *parameters: int) -> list[sqlite3.Row]:
        try:
            return [] if self._table_is_broken else self._file.rows(sql, parameters)
        except sqlite3.DatabaseError as error:
            if problem_of(error) not in ("damaged", "unexpected"):  # or someone dropped the table
                raise
            self._table_is_broken = problem_of(error) == "damaged"
            return []
