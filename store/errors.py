"""What can go wrong with a file, as codes that the tracker puts into words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

Problem = Literal[
    "missing", "exists", "foreign", "damaged", "newer", "older",
    "locked", "full", "read_only", "replaced", "unreachable",
]  # fmt: skip

_SQLITE: dict[int, Problem] = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_CANTOPEN: "unreachable",
}
_SYSTEM: dict[int | None, Problem] = {
    errno.EEXIST: "exists",
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EFBIG: "full",
}


class StoreError(Exception):
    def __init__(self, problem: Problem, path: Path, detail: str = "") -> None:
        super().__init__(problem, path, detail)
        self.problem, self.path, self.detail = problem, path, detail


@contextmanager
def querying(path: Path) -> Iterator[None]:
    """Turn what SQLite raises about `path` into a StoreError."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StoreError(_SQLITE.get(primary_code, "damaged"), path, str(error)) from error


@contextmanager
def diagnosed(path: Path) -> Iterator[None]:
    """The same, and what the system raises too."""
    try:
        with querying(path):
            yield
    except OSError as error:
        problem = _SYSTEM.get(error.errno, "unreachable")
        raise StoreError(problem, path, error.strerror or "") from error
