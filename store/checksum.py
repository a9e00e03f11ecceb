"""Each operation's checksum. It covers the one before it, so together they make a chain.

How it is worked out is part of the file format, and may never change.

An operation is one line that was typed. It has a row of its own in the log, and may add rows to
each of `TABLES`.
"""

from collections.abc import Sequence
from hashlib import sha256

import orjson

from store.rows import Operation

TABLES = ("links", "revisions", "events")
# In format 1, the checksum was an operation's last column. Those after it were added later.
_CHECKSUM_COLUMN = Operation._fields.index("checksum")
_ADDED_LATER = Operation._fields[_CHECKSUM_COLUMN + 1 :]


class Checksum:
    """Covers an operation's row, every row that it added, and the checksum before it."""

    def __init__(self, previous: str) -> None:
        self._previous = previous
        self._tables = {table: sha256() for table in TABLES}

    def add(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Take in some rows. Each counts as its JSON and a comma, however they are batched."""
        if rows:
            as_a_list = orjson.dumps(rows, default=repr)  # `repr` is for what damage leaves
            without_brackets = as_a_list[1:-1]
            self._tables[table].update(without_brackets + b",")

    def seal(self, operation: Operation) -> str:
        """The checksum of the operation, once all its rows are added.

        A column that came after format 1 counts, with its name, only where it holds something. So
        adding one changes no older checksum.
        """
        sealed = [self._previous, operation[:_CHECKSUM_COLUMN]]
        sealed += [self._tables[table].hexdigest() for table in TABLES]
        for name in _ADDED_LATER:
            value = getattr(operation, name)
            if value is not None:
                sealed.append([name, value])
        return sha256(orjson.dumps(sealed, default=repr)).hexdigest()[:32]
