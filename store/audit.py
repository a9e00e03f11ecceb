"""Checking that the file is as it was written."""

import sqlite3
from collections.abc import Callable

from store import schema
from store.checksum import TABLES, Checksum
from store.errors import problem_of
from store.file import File
from store.log import WINDOW, Log
from store.rows import BEFORE_ANYTHING, Operation


def integrity_faults(file: File) -> list[str]:
    """What SQLite's own check finds."""
    return [row[0] for row in file.rows("PRAGMA integrity_check(3)") if row[0] != "ok"]


def missing_guards(file: File) -> list[str]:
    """The SQL of each append-only trigger that someone has dropped."""
    present = {trigger.name for trigger in file.db.triggers}
    wanted = (guard for table in schema.LOG_TABLES for guard in schema.guards(table).items())
    return [sql for name, sql in wanted if name not in present]


def restore_guards(file: File) -> None:
    for sql in missing_guards(file):
        file.execute(sql)


def first_damaged_entry(log: Log, progress: Callable[[int, int], None]) -> int | None:
    """The entry at which the chain of checksums first breaks, or None if it holds."""
    previous, total = BEFORE_ANYTHING, log.last().id
    while operations := log.operations_after(previous.id, WINDOW):
        for operation in operations:
            if operation.id != previous.id + 1:
                return previous.last_entry + 1
            if _checksum(log.file, previous, operation) != operation.checksum:
                return previous.last_entry if operation.entry is None else operation.entry
            previous = operation
        progress(previous.id, total)
    stray: int | None = log.file.value(
        """SELECT entry FROM events
           WHERE id > (SELECT last_event FROM operations ORDER BY id DESC LIMIT 1) LIMIT 1"""
    )
    return stray


def _checksum(file: File, previous: Operation, operation: Operation) -> str | None:
    """None if its rows can't even be read."""
    checksum = Checksum(previous.checksum)
    for table in TABLES:
        mark = f"last_{table.removesuffix('s')}"
        span = getattr(previous, mark), getattr(operation, mark)
        try:
            rows = file.rows(f"SELECT * FROM {table} WHERE id > ? AND id <= ? ORDER BY id", span)
        except sqlite3.DatabaseError as error:
            if problem_of(error) != "damaged":
                raise
            return None
        checksum.add(table, rows)
    return checksum.seal(operation[:-1])
