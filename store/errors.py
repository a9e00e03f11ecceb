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
    def __init__(self, problem: Problem, path: Path) -> None:
        super().__init__(problem, path)
        self.problem, self.path = problem, path


def problem_of(error: sqlite3.DatabaseError) -> Problem:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _SQLITE.get(primary_code, "damaged")


@contextmanager
def querying(path: Path) -> Iterator[None]:
    """Turn what SQLite raises about `path` into a StoreError."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StoreError(problem_of(error), path) from error
    except UnicodeDecodeError as error:  # SQLite's own message quoted a mangled schema
        raise StoreError("damaged", path) from error


@contextmanager
def diagnosed(path: Path) -> Iterator[None]:
    """The same, and what the system raises too."""
    try:
        with querying(path):
            yield
    except OSError as error:
        problem = _SYSTEM.get(error.errno, "unreachable")
        raise StoreError(problem, path) from error
