"""What can go wrong with a file, as codes that the tracker puts into words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

Problem = Literal[
    "missing", "exists", "foreign", "damaged", "cache", "interrupted", "newer",
    "locked", "full", "read_only", "replaced", "unreachable", "unexpected",
]  # fmt: skip

_SQLITE: dict[int, Problem] = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_CANTOPEN: "unreachable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_READONLY_ROLLBACK: "interrupted",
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


def problem_of(error: sqlite3.DatabaseError) -> Problem:
    """By SQLite's extended code, or else its primary one. Only its own word is taken for damage."""
    code = getattr(error, "sqlite_errorcode", 0)
    return _SQLITE.get(code) or _SQLITE.get(code & 0xFF, "unexpected")


@contextmanager
def querying(path: Path) -> Iterator[None]:
    """Turn what SQLite raises about `path` into a StoreError."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StoreError(problem_of(error), path, str(error)) from error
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
