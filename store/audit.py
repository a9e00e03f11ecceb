"""Checking that the file is as it was written, and mending what is only a cache.

There are two checks. Ours follows the chain of checksums: each operation's covers the rows that it
added, and the checksum before it. SQLite's own looks at the file's pages.

An operation is one line that was typed. It may add rows to three tables: links, revisions and
events. An entry is a numbered line of play, and entry 0 is the campaign's creation.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from store import schema
from store.checksum import Checksum
from store.errors import StoreError, problem_of, querying
from store.file import Access, File
from store.log import EVENT_WINDOW, Log
from store.rows import BEFORE_ANYTHING, Operation, columns

Progress = Callable[[int, int], None]  # work done, and work to do in all

_THE_CREATION = 0  # the entry at which the damage begins, if not one operation is sound
TOGETHER = 256  # how many operations are read and checked at a time
# For each table, what gives the id of its last row once an operation is done. The rows that an
# operation added lie between the last id of the operation before it and its own.
_LAST_ID_IN = {
    "links": attrgetter("last_link"),
    "revisions": attrgetter("last_revision"),
    "events": attrgetter("last_event"),
}
# What one of our own queries raises when the rows or tables are not as they were written.
_MANGLED = (sqlite3.DatabaseError, UnicodeDecodeError, TypeError)


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""


class Damage(NamedTuple):
    """Which part of a file is damaged. A cache can be made again, and the log can't."""

    part: Literal["log", "cache"]
    entry: int | None = None  # where the chain of checksums breaks, if it does


def damage_in(file: File, progress: Progress = no_progress) -> Damage | None:
    """Check the whole file. Returns its damage, or None if it is sound."""
    entry = _first_damaged_entry(Log(file), progress)
    if entry is not None:
        return Damage("log", entry)
    if pages_are_sound(file):
        return None
    from store.migrations import migrations  # here, since it is slow to load

    needed = (*schema.LOG_TABLES, "types", migrations.migrations_table)
    only_caches_are_broken = all(_is_sound(file, name) for name in needed)
    return Damage("cache" if only_caches_are_broken else "log")


def damage_at(path: Path, access: Access = "read_only") -> Damage | None:
    """Like `damage_in`, for a file that may not even open."""
    try:
        with querying(path), File(path, access) as file:
            return Damage("log") if is_cut_short(file) else damage_in(file)
    except StoreError as error:
        if error.problem != "damaged":
            raise
        return Damage("log")


def pages_are_sound(file: File) -> bool:
    """SQLite's own check, which knows nothing of our checksums."""
    return _passes(file, "PRAGMA integrity_check(1)")


def is_cut_short(file: File) -> bool:
    """Is the file shorter than it says? SQLite misses a last page that only lacks its end."""
    with file.held_still():
        expected: int = file.value("PRAGMA page_count") * file.value("PRAGMA page_size")
        return file.path.stat().st_size < expected


def has_rows_beyond(file: File, last: Operation) -> bool:
    """Are there rows that no operation accounts for?"""
    return any(
        file.value(f"SELECT 1 FROM {table} WHERE id > ?", (last_id(last),))
        for table, last_id in _LAST_ID_IN.items()
    )


def mend_caches(file: File) -> None:
    """Remove the broken caches of a file whose log is whole. They are made again when needed.

    A broken table can't be dropped. So it is struck from the schema, and VACUUM frees its pages.
    """
    broken = [name for name in schema.OTHER_TABLES if not _is_sound(file, name)]
    # The search index always goes whole, since its tables only make sense together.
    broken += schema.SEARCH_TABLES + schema.SEARCH_SHADOWS
    with file.transaction():
        file.execute("PRAGMA writable_schema = ON")
        for name in broken:
            file.execute("DELETE FROM sqlite_master WHERE tbl_name = ?", (name,))
        version = file.value("PRAGMA schema_version")
        file.execute(f"PRAGMA schema_version = {version + 1}")  # so that it is read again
    file.execute("PRAGMA writable_schema = RESET")
    file.execute("VACUUM")


def missing_guards(file: File) -> list[str]:
    """The SQL of each append-only trigger that someone has dropped."""
    present = {trigger.name for trigger in file.db.triggers}
    missing = []
    for table in schema.LOG_TABLES:
        missing += [sql for name, sql in schema.guards(table).items() if name not in present]
    return missing


def restore_guards(file: File) -> None:
    for sql in missing_guards(file):
        file.execute(sql)


def checksum_of(file: File, previous: Operation, operation: Operation) -> str | None:
    """What an operation's checksum should be, or None if its rows can't even be read."""
    checksum = Checksum(previous.checksum)
    try:
        for table, last_id in _LAST_ID_IN.items():
            after = last_id(previous)
            last = last_id(operation)
            while rows := _rows(file, table, after, last):
                checksum.add(table, rows)
                after = rows[-1][0]  # the id of the last row read
                if after == last:
                    break
    except _MANGLED as error:
        _check_is_damage(error)
        return None
    return checksum.seal(operation)


def _checksums_hold(file: File, chain: list[Operation]) -> bool:
    """A quick check of all but the first of these operations, with one read for each table.

    False does not prove any damage, since that read may have been too short. It only means that
    each operation must be checked by itself.
    """
    with suppress(*_MANGLED):
        rows = {
            table: iter(_rows(file, table, last_id(chain[0]), last_id(chain[-1])))
            for table, last_id in _LAST_ID_IN.items()
        }
        for previous, operation in pairwise(chain):
            checksum = Checksum(previous.checksum)
            for table, last_id in _LAST_ID_IN.items():
                count = max(0, last_id(operation) - last_id(previous))
                checksum.add(table, list(islice(rows[table], count)))
            if operation.id != previous.id + 1 or checksum.seal(operation) != operation.checksum:
                return False
        return True
    return False


def _rows(file: File, table: str, after: int, last: int) -> list[tuple[int, ...]]:
    """A batch of a table's rows: those with an id above `after`, up to `last`."""
    sql = f"SELECT {columns(table)} FROM {table} WHERE id > ? AND id <= ? ORDER BY id LIMIT ?"
    return file.rows(sql, (after, last, EVENT_WINDOW))


def _first_damaged_entry(log: Log, progress: Progress) -> int | None:
    """The number of the entry at which the chain of checksums breaks, or None if it holds."""
    previous = BEFORE_ANYTHING  # the last operation that was found sound
    window = TOGETHER
    while True:
        try:
            operations = log.operations_after(previous.id, limit=window)
            if not operations:
                # Every operation is sound. But a log with none at all has lost its creation.
                return _stray_entry(log.file) if previous.id else _THE_CREATION
            # The total is only for the progress bar. A `window` of 1 means that a read has failed,
            # and then this query might fail too.
            total = log.file.value("SELECT max(id) FROM operations") if window > 1 else previous.id
        except _MANGLED as error:
            _check_is_damage(error)
            if window == 1:  # the very next operation is the one that can't be read
                return previous.last_entry + 1 if previous.id else _THE_CREATION
            window = 1  # go on row by row, to find which one it is
            continue
        damaged = _first_damaged_among(log.file, [previous, *operations])
        if damaged is not None:
            return damaged
        previous = operations[-1]
        progress(previous.id, total)


def _first_damaged_among(file: File, chain: list[Operation]) -> int | None:
    """Like `_first_damaged_entry`, for a few operations. The first is known to be sound."""
    if _checksums_hold(file, chain):
        return None
    for previous, operation in pairwise(chain):
        if operation.id != previous.id + 1:  # an operation is missing
            return previous.last_entry + 1
        if checksum_of(file, previous, operation) != operation.checksum:
            # An undo has no entry, and in a damaged row this column may hold anything.
            has_an_entry = type(operation.entry) is int
            return operation.entry if has_an_entry else previous.last_entry
    return None


def _stray_entry(file: File) -> int | None:
    """An entry that has events but no operation."""
    entry: int | None = file.value(
        """SELECT entry FROM events
           WHERE id > (SELECT last_event FROM operations ORDER BY id DESC LIMIT 1) LIMIT 1"""
    )
    return entry


def _is_sound(file: File, table: str) -> bool:
    """Does SQLite find nothing wrong with that table? One that does not exist is sound."""
    return not file.db[table].exists() or _passes(file, f"PRAGMA integrity_check({table})")


def _passes(file: File, check: str) -> bool:
    try:
        return bool(file.value(check) == "ok")
    except _MANGLED as error:
        _check_is_damage(error)
        return False


def _check_is_damage(error: Exception) -> None:
    """Raise the error again, unless it shows damage. A lock or a failing disk does not."""
    if isinstance(error, sqlite3.DatabaseError):
        # A mangled text has no error code, and a missing table or column only the general one.
        mangled_text_or_table = getattr(error, "sqlite_errorcode", 0) <= sqlite3.SQLITE_ERROR
        if not mangled_text_or_table and problem_of(error) != "damaged":
            raise error
