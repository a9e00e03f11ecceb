"""The checksum chained over the operations."""

from collections.abc import Sequence
from hashlib import sha256

import orjson

from store.rows import Operation

TABLES = ("links", "revisions", "events")
_SINCE_FORMAT_1 = Operation._fields.index("checksum")  # columns
_ADDED_LATER = Operation._fields[_SINCE_FORMAT_1 + 1 :]


class Checksum:
    """Covers an operation's row, every row that it added, and the checksum before it."""

    def __init__(self, previous: str) -> None:
        self._previous = previous
        self._tables = {table: sha256() for table in TABLES}

    def add(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Each row counts as its JSON and a comma, however the rows are batched."""
        if rows:
            self._tables[table].update(orjson.dumps(rows, default=repr)[1:-1] + b",")

    def seal(self, operation: Operation) -> str:
        """A later column counts, by its name, only where it holds something."""
        sealed = [self._previous, operation[:_SINCE_FORMAT_1]]
        sealed += [self._tables[table].hexdigest() for table in TABLES]
        later = ((name, getattr(operation, name)) for name in _ADDED_LATER)
        sealed += [[name, value] for name, value in later if value is not None]
        return sha256(orjson.dumps(sealed, default=repr)).hexdigest()[:32]
