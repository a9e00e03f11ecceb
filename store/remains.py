"""Gathering what is left of a damaged campaign's log, for `salvage`.

Every row that can still be read from the file's pages goes into a scratch database with the same
four tables, where it can be queried as usual.

Those tables are described in `rows.py`. An operation is one line that was typed, and records the
last id of each other table once it was done. Its checksum covers the rows that it added.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NewType, get_args, get_type_hints

from store import audit, crash
from store.append import inserting
from store.errors import StoreError, diagnosed, querying
from store.file import File, journal_of, uri
from store.log import WINDOW
from store.pages import Pages, StoredValue
from store.rows import BEFORE_ANYTHING, TABLES, Operation, OperationKind


def _as_stored(hint: Any) -> tuple[type, ...]:
    """The plain types that a column may hold: an id is an int, and one of a few words is a str."""
    if isinstance(hint, NewType):
        return _as_stored(hint.__supertype__)
    if isinstance(hint, str):  # one of a Literal's words
        return (str,)
    alternatives = get_args(hint)  # of a union or a Literal
    if not alternatives:
        return (hint,)
    return tuple(kind for each in alternatives for kind in _as_stored(each))


# A page does not say which table it is of, but each table's rows have a shape of their own: a
# number of columns, and the types that each column may hold.
_SHAPES = {
    table: tuple(map(_as_stored, get_type_hints(row).values())) for table, row in TABLES.items()
}
_BY_WIDTH = {len(shape): table for table, shape in _SHAPES.items()}
# In format 1, an operation's row stopped just before the `author` column.
_BY_WIDTH[Operation._fields.index("author")] = "operations"
_INDEXED_COLUMNS = {
    "events": ("revision", "entry"),
    "revisions": ("operation", "entry"),
    "links": ("revision",),
}
_TYPES_USED = """INSERT INTO types SELECT 'event', type, version FROM events
                 UNION SELECT 'request', type, version FROM revisions"""


class Remains:
    """The scratch database, with the rows that were found."""

    def __init__(self, file: File, last_id: int | None) -> None:
        """`last_id` is that of the last operation written, if the file still says."""
        self.file = file
        self.last_id = last_id

    def operations(self, after: int = 0) -> Iterator[Operation]:
        """The operations with a higher id, in order, less any row that contradicts itself."""
        sql = "SELECT * FROM operations WHERE id > ? ORDER BY id LIMIT ?"
        while rows := self.file.rows(sql, (after, WINDOW)):
            operations = [Operation._make(row) for row in rows]
            yield from filter(_is_consistent, operations)
            after = operations[-1].id

    def is_sound(self, previous: Operation, operation: Operation) -> bool:
        """Does the operation come straight after `previous`, and does its checksum hold?"""
        follows = operation.id == previous.id + 1
        return follows and audit.checksum_of(self.file, previous, operation) == operation.checksum

    def copy_sound_start(self, new: File) -> Operation:
        """Copy the log as it is, up to the first damage. Returns the last operation copied."""
        last = BEFORE_ANYTHING
        for operation in self.operations():
            if not self.is_sound(last, operation):
                break
            last = operation
        ends = {
            "operations": last.id,
            "links": last.last_link,
            "revisions": last.last_revision,
            "events": last.last_event,
        }
        for table, end in ends.items():
            rows = self.file.execute(f"SELECT * FROM {table} WHERE id <= ? ORDER BY id", (end,))
            new.execute_many(inserting(table), rows)
        new.execute(_TYPES_USED)
        return last


def _is_consistent(operation: Operation) -> bool:
    """Does the row agree with itself? It must be of a known kind, and repeat its own id.

    An undo has that id in `redo`, and most other operations in `head`. Only a redo has it nowhere.
    """
    if operation.kind == "redo":
        return True
    if operation.kind == "undo":
        return operation.redo == operation.id
    return operation.kind in get_args(OperationKind) and operation.head == operation.id


@contextmanager
def remains_of(path: Path, progress: audit.Progress) -> Iterator[Remains]:
    """Gather the rows of a damaged file, for a `with` block. The file itself is only ever read."""
    with diagnosed(path):
        if not path.is_file():
            raise StoreError("foreign" if path.exists() else "missing", path)
        with crash.working_copy(path) as copy:
            _roll_back(copy)
            scratch = copy.with_name("remains.db")
            scratch.touch()
            with File(scratch) as file, file.transaction(), copy.open("rb") as stream:
                _gather(Pages(stream, copy), file, progress)
                yield Remains(file, _last_id(copy))


def _roll_back(copy: Path) -> None:
    """Take back a line that a crash left half written."""
    if journal_of(copy).exists():
        with suppress(StoreError), querying(copy):
            crash.set_aside_a_strangers_journal(copy)
            File(copy).close()


def _last_id(copy: Path) -> int | None:
    """The id of the last operation, if SQLite can still find it."""
    with (
        suppress(StoreError),
        querying(copy),
        closing(sqlite3.connect(f"{uri(copy)}?immutable=1", uri=True)) as db,
    ):
        db.execute("PRAGMA writable_schema = ON")  # which also lets SQLite read a file cut short
        return int(db.execute("SELECT max(id) FROM operations").fetchone()[0] or 0)
    return None


def _gather(pages: Pages, file: File, progress: audit.Progress) -> None:
    """Fill the scratch file with every row of the log that the pages hold."""
    for table, row_type in TABLES.items():
        columns_after_the_id = ", ".join(row_type._fields[1:])
        file.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns_after_the_id})")
    free = pages.free()
    for number in range(2, pages.count + 1):  # page 1 holds the schema
        if number not in free:
            for row in pages.rows_of(number):
                _keep(row, file)
        progress(number, pages.count)
    for table, indexed in _INDEXED_COLUMNS.items():
        for column in indexed:
            file.execute(f"CREATE INDEX {table}_by_{column} ON {table} ({column})")


def _keep(row: tuple[StoredValue, ...], file: File) -> None:
    """Put a row into the table whose shape it has, if there is one."""
    table = _BY_WIDTH.get(len(row))
    if table is None:
        return
    shape = _SHAPES[table]
    if not all(isinstance(value, types) for value, types in zip(row, shape, strict=False)):
        return
    while len(row) < len(shape):  # an operation of format 1
        row = (*row, None)
    if table in ("events", "revisions"):
        row = _with_closing_brace(row)
    file.execute(inserting(table).replace("INSERT", "INSERT OR IGNORE"), row)


def _with_closing_brace(row: tuple[StoredValue, ...]) -> tuple[StoredValue, ...]:
    """The row, with the closing brace of its JSON put back if the file's last byte was lost.

    That is a guess, which the checksum will confirm.
    """
    json = str(row[-1])
    return (*row[:-1], json[:-1] + "}") if json.endswith("\0") else row
