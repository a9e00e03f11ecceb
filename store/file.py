"""One connection to a campaign file, and writing through it safely.

The file keeps SQLite's rollback journal, not WAL: between two lines all of the campaign is in the
one file, so a copy taken while the prompt is open is whole.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Literal

from store.errors import StoreError, diagnosed, problem_of, querying

PATIENCE_SECONDS = 5.0  # how long to wait for another program's lock
_ANYONE_MAY_WRITE = 0o222  # in a file's mode: the write bits of its owner, its group and others

Access = Literal["write", "look", "read_only", "as_it_lies"]
_OPTIONS: dict[Access, str] = {
    "write": "mode=rw",
    "look": "mode=rw",  # writes nothing of its own, but lets SQLite roll back after a crash
    "read_only": "mode=ro",
    "as_it_lies": "immutable=1",  # takes no lock, and ignores any journal
}


if TYPE_CHECKING:
    from sqlite_utils import Database


def uri(path: PurePath) -> str:
    """The path as a `file:` URI that SQLite takes.

    It takes no server as a URI's authority, so a network share's server goes in the path.
    """
    whole = path.as_uri()
    return whole if whole.startswith("file:///") else whole.replace("file://", "file:////", 1)


def journal_of(path: Path) -> Path:
    """Where SQLite keeps a file's journal: beside the file itself, not beside a link to it."""
    real = path.resolve() if path.is_symlink() else path.absolute()
    return real.with_name(f"{real.name}-journal")


class File(AbstractContextManager["File"]):
    """An open database. It notices if another file takes its name, as a sync's copy may."""

    def __init__(
        self,
        path: Path,
        access: Access = "write",
        vet_journal: Callable[[Path], None] | None = None,
    ) -> None:
        """Connect to the file.

        SQLite plays back any journal that it finds beside the file, even one that belongs to
        another copy. `vet_journal` is called first, so that it can set such a journal aside.
        """
        self.path = path
        self.access = access
        self._vet_journal = vet_journal
        self._journal = str(journal_of(path))
        with diagnosed(path):
            found = path.stat()
        is_empty = found.st_size == 0
        # What tells this file from another. An empty one has nothing to go by: on FAT, macOS
        # gives a file another inode with its first byte.
        self._identity = None if is_empty else found
        self._can_write = is_empty  # an empty file was just made. Any other is tested when needed
        self._use(self._connect())
        try:
            self._set_up()
        except BaseException:
            self.close()
            raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{uri(self.path.absolute())}?{_OPTIONS[self.access]}",
            timeout=PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )

    def _use(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._db: Database | None = None
        self.execute_many = connection.executemany  # only ever inside a transaction

    def _set_up(self) -> None:
        self.execute("PRAGMA recursive_triggers = ON")  # as sqlite-utils would, once loaded
        # A commit is the journal's removal, which only EXTRA syncs. macOS needs `fullfsync`
        # for a sync to reach the disk itself.
        self.execute("PRAGMA synchronous = EXTRA")
        self.execute("PRAGMA fullfsync = ON")
        self.execute("PRAGMA cache_size = -4000")  # KiB; a long script then spills less often

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def db(self) -> "Database":
        """The same connection through sqlite-utils, for changing tables.

        Most commands never do that, so it is imported late, and does not slow their start.
        """
        from sqlite_utils import Database

        self._vet_any_journal()
        if self._db is None:
            self._db = Database(self._connection, execute_plugins=False)
        return self._db

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        self._vet_any_journal()
        return self._connection.execute(sql, parameters)

    def _vet_any_journal(self) -> None:
        """Have any journal vetted, since a statement outside a transaction plays it back."""
        if self._vet_journal and not self.writing and os.access(self._journal, os.F_OK):
            self._check_identity()  # if another file has taken our name, the journal is not ours
            self._vet_journal(self.path)

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """Run a query, and return all its rows at once: a half-read cursor would block every
        writer.
        """
        return self.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of a query's first row, or None if it has no row."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @property
    def writing(self) -> bool:
        """Is a transaction open?"""
        return self._connection.in_transaction

    @property
    def format_version(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def check_in_place(self) -> None:
        """Fail if the path no longer leads to the file that was opened."""
        self._check_identity()
        # Empty SQLite's page cache. It trusts that cache while a counter in the file is unchanged,
        # but a file that was copied over this one may have the same counter.
        self.execute("PRAGMA shrink_memory")

    def _check_identity(self) -> None:
        with diagnosed(self.path):
            found = self.path.stat() if self.path.exists() else None
        if found is None or (self._identity and not os.path.samestat(found, self._identity)):
            raise StoreError("replaced", self.path)

    def check_writable(self) -> None:
        """Fail unless the file is still in place, and may be written to."""
        self.check_in_place()
        if self.access != "write" or not self.path.stat().st_mode & _ANYONE_MAY_WRITE:
            raise StoreError("read_only", self.path)
        if not self._can_write:
            with querying(self.path):
                self._connect_for_writing()

    def _connect_for_writing(self) -> None:
        """Make sure that the connection can write, by opening a new one if need be.

        On a read-only disk, SQLite opens a file for reading only, and never tries again.
        """
        try:
            self._write_nothing()
        except sqlite3.OperationalError as error:
            if problem_of(error) != "read_only":
                raise
            earlier = self._connection
            self._use(self._connect())
            earlier.close()
            self._write_nothing()
        self._set_up()
        self._can_write = True

    def _write_nothing(self) -> None:
        """Change nothing, but fail where a write would. BEGIN IMMEDIATE does not always do so."""
        self.rows("PRAGMA incremental_vacuum")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The write lock is taken first, so what is read inside stays true."""
        self.check_writable()
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """Nobody writes to the file during the block."""
        self.execute("BEGIN")
        try:
            self.value("PRAGMA page_count")  # the lock is only taken by the first read
            yield
        finally:
            self._connection.rollback()

    @contextmanager
    def impatiently(self) -> Iterator[None]:
        """Within the block, a lock is an error at once."""
        self.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            self.execute(f"PRAGMA busy_timeout = {int(PATIENCE_SECONDS * 1000)}")

    def copy_into(self, empty: "File") -> None:
        """Copy this file into an empty one, page for page, so checking the copy checks both."""
        with self.held_still():
            self._connection.backup(empty._connection)

    def close(self) -> None:
        self._connection.close()
