"""Opening a campaign file, and writing to it safely.

The file keeps SQLite's rollback journal, not WAL: between two lines all of the campaign is in the
one file, so a copy taken while the prompt is open is whole.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from sqlite_utils import Database

from store import backup, schema
from store.errors import StoreError, diagnosed

PATIENCE_SECONDS = 5.0
MAGIC = b"SQLite format 3\0"

# `look` writes nothing of its own, but lets SQLite roll back what a crash left half written.
Access = Literal["write", "look", "read_only"]


class File:
    def __init__(self, path: Path, access: Access = "write") -> None:
        self.path, self.access = path, access
        self._identity = path.stat()
        uri = f"{path.absolute().as_uri()}?mode={'ro' if access == 'read_only' else 'rw'}"
        self._connection = sqlite3.connect(
            uri, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        self.db = Database(self._connection, execute_plugins=False)
        self.execute = self._connection.execute
        self.execute_many = self._connection.executemany
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA cache_size = -16000")  # KiB; a long script then spills less often

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """All the rows at once: a half-read cursor would block every writer."""
        return self.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @property
    def writing(self) -> bool:
        return self._connection.in_transaction

    def check_in_place(self) -> None:
        """Fail if the path no longer leads to the file that was opened."""
        with diagnosed(self.path):
            moved = not (self.path.exists() and os.path.samestat(self.path.stat(), self._identity))
        if moved:
            raise StoreError("replaced", self.path)
        # SQLite trusts its page cache by a counter, which a file copied over this one may share.
        self.execute("PRAGMA shrink_memory")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The write lock is taken first, so what is read inside stays true."""
        self.check_in_place()
        if self.access != "write" or not self.path.stat().st_mode & 0o222:
            raise StoreError("read_only", self.path)
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def close(self) -> None:
        self._connection.close()


@contextmanager
def created(path: Path) -> Iterator[File]:
    """A new, empty campaign file inside one transaction. It is removed if the block fails."""
    with backup.claimed(path):
        file = File(path)
        try:
            with file.transaction():
                schema.migrations.apply(file.db)
                yield file
        finally:
            file.close()


def opened(path: Path, access: Access = "write") -> File:
    """An existing campaign file, brought up to today's format."""
    with diagnosed(path):
        if not path.exists():
            raise StoreError("missing", path)
        _check_header(path)
        file = File(path, access)
        try:
            _check_length(file)
            if file.value("PRAGMA user_version") < schema.FORMAT_VERSION:
                _migrate(file)
        except BaseException:
            file.close()
            raise
    return file


def header(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(100)


def _check_header(path: Path) -> None:
    """Read without SQLite, which would checkpoint or roll back someone else's database."""
    if not path.is_file():
        raise StoreError("foreign", path)
    start = header(path)
    application, version = int.from_bytes(start[68:72]), int.from_bytes(start[60:64])
    if not start.startswith(MAGIC) or application != schema.APPLICATION_ID:
        raise StoreError("foreign", path)
    if version > schema.FORMAT_VERSION:
        raise StoreError("newer", path)


def _check_length(file: File) -> None:
    """SQLite notices missing pages, but not a last page that is cut short."""
    file.execute("BEGIN")
    expected = file.value("PRAGMA page_count") * file.value("PRAGMA page_size")
    length = file.path.stat().st_size
    file.execute("COMMIT")
    if length < expected:
        raise StoreError("damaged", file.path)


def _migrate(file: File) -> None:
    if file.access != "write":
        raise StoreError("older", file.path)
    backup.keep_one(file.db, file.path)
    with file.transaction():
        schema.migrations.apply(file.db)
