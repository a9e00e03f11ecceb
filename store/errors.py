"""What can go wrong with a file, as codes that the tracker puts into words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

Problem = Literal[
    "missing",
    "exists",  # where a new file was to go
    "foreign",  # it is not a campaign
    "damaged",
    "cache",  # only a cache is damaged
    "interrupted",  # a crash left a write half done, and we may not roll it back
    "newer",  # a later release wrote it
    "locked",
    "full",
    "read_only",
    "replaced",  # another file took its name while it was open
    "unreachable",
    "unexpected",
]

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
    """Trouble with the file at `path`. `detail` is SQLite's own message, if it gave one."""

    def __init__(self, problem: Problem, path: Path, detail: str = "") -> None:
        super().__init__(problem, path, detail)
        self.problem = problem
        self.path = path
        self.detail = detail


def problem_of(error: sqlite3.DatabaseError) -> Problem:
    """The problem that a SQLite error stands for. It is damage only if SQLite says so."""
    extended_code = getattr(error, "sqlite_errorcode", 0)
    if extended_code in _SQLITE:
        return _SQLITE[extended_code]
    primary_code = extended_code & 0xFF
    return _SQLITE.get(primary_code, "unexpected")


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
    """Like `querying`, and it also turns an OSError into a StoreError."""
    try:
        with querying(path):
            yield
    except OSError as error:
        problem = _SYSTEM.get(error.errno, "unreachable")
        raise StoreError(problem, path) from error
