"""Appending one operation to the log, inside the caller's transaction."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

from events.codec import Row
from events.ids import EntryId
from store.checksum import Checksum
from store.log import EVENT_WINDOW, Log
from store.rows import NO_LINK, TABLES, Link, LinkId, Operation, OperationKind, columns


class Append:
    """Add links and revisions, then `close` or `move_head` to write the operation itself."""

    def __init__(
        self,
        log: Log,
        previous: Operation,
        author: int | None = None,
        attributes: str | None = None,
    ) -> None:
        self._attributes = attributes
        self._log, self._previous, self._author = log, previous, author
        self._checksum = Checksum(previous.checksum)
        self.id = previous.id + 1
        self._entry, self._link = previous.last_entry, previous.last_link
        self._revision, self._event = previous.last_revision, previous.last_event

    def add(
        self,
        parent: Link | None,
        entry: EntryId,
        text: str,
        request: Row,
        events: Iterable[Row],
        clock: int,
    ) -> Link:
        """Put a new version of an entry after `parent`."""
        self._entry = max(self._entry, entry)
        self._revision += 1
        revision, first = self._revision, self._event + 1
        self._insert("revisions", [(revision, self.id, entry, text, *request)])
        used = {("request", *request[:2])}
        rows = ((n, revision, entry, *row) for n, row in enumerate(events, first))
        while some := list(islice(rows, EVENT_WINDOW)):
            self._insert("events", some)
            self._event += len(some)
            used.update(("event", *row[3:5]) for row in some)
        self._log.file.execute_many("INSERT OR IGNORE INTO types VALUES (?, ?, ?)", used)
        return self._attach(parent, entry, revision, first, self._event, clock)

    def relink(self, parent: Link, old: Link, clock: int) -> Link:
        """Put an unchanged entry after `parent`, sharing its stored events."""
        return self._attach(parent, old.entry, old.revision, old.first_event, old.last_event, clock)

    def close(
        self,
        kind: OperationKind,
        line: str,
        at: str,
        tip: Link,
        entry: EntryId,
        follows: int | None = None,
    ) -> Operation:
        """Finish a play or a correction, which becomes the head."""
        parent = self._previous.head
        return self._finish(kind, line, at, entry, follows, parent, self.id, None, tip.id)

    def move_head(
        self, kind: OperationKind, line: str, at: str, head: Operation, redo: int | None
    ) -> Operation:
        """Finish an undo or a redo, which only says that another operation is the head."""
        parent = self._previous.head
        return self._finish(kind, line, at, None, None, parent, head.id, redo, head.tip)

    def _attach(self, parent: Link | None, entry: EntryId, *content: int) -> Link:
        self._link += 1
        if parent is None:
            link = Link(LinkId(self._link), NO_LINK, 0, NO_LINK, entry, *content)
        else:
            depth = parent.depth + 1
            # Follow the skips back from the parent, once for each trailing zero bit of the depth.
            skip = parent.id
            for _ in range((depth & -depth).bit_length() - 1):
                skip = parent.skip if skip == parent.id else self._log.link(skip).skip
            link = Link(LinkId(self._link), parent.id, depth, skip, entry, *content)
        self._insert("links", [tuple(link)])
        return link

    def _finish(self, *content: int | str | None) -> Operation:
        marks = self._entry, self._link, self._revision, self._event
        unsealed = Operation._make((self.id, *content, *marks, "", self._author, self._attributes))
        operation = unsealed._replace(checksum=self._checksum.seal(unsealed))
        self._log.file.execute(inserting("operations"), operation)
        return operation

    def _insert(self, table: str, rows: Sequence[tuple[int | str, ...]]) -> None:
        self._checksum.add(table, rows)
        self._log.file.execute_many(inserting(table), rows)


@cache
def inserting(table: str) -> str:
    marks = ", ".join("?" * len(TABLES[table]._fields))
    return f"INSERT INTO {table} ({columns(table)}) VALUES ({marks})"
