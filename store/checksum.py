"""The checksum chained over the operations."""

from collections.abc import Sequence
from hashlib import sha256

import orjson

TABLES = ("links", "revisions", "events")


class Checksum:
    """Covers an operation's row, every row that it added, and the checksum before it."""

    def __init__(self, previous: str) -> None:
        self._previous = previous
        self._tables = {table: sha256() for table in TABLES}

    def add(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Each row counts as its JSON and a comma, however the rows are batched."""
        if rows:
            self._tables[table].update(orjson.dumps(rows, default=repr)[1:-1] + b",")

    def seal(self, operation: tuple[object, ...]) -> str:
        digests = [self._tables[table].hexdigest() for table in TABLES]
        sealed = orjson.dumps([self._previous, operation, *digests], default=repr)
        return sha256(sealed).hexdigest()[:32]
