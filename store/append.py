"""Appending one operation to the log, inside the caller's transaction.

An operation is one thing that the GM did. It may add revisions (versions of an entry), their
events, and links (the entries' places in the story). `rows.py` describes each of these rows.

An entry is a numbered line of play. A story is a chain of links, whose last is its tip. The head is
the operation that made the story as it now is, so an undo moves it back.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

from events.codec import Row
from events.ids import CharacterId, EntryId
from store.checksum import Checksum
from store.log import EVENT_WINDOW, Log
from store.rows import NO_LINK, TABLES, Link, LinkId, Operation, OperationKind, columns


class Append:
    """Writes one operation. `add` or `relink` its entries, then `close` or `move_head`."""

    def __init__(
        self,
        log: Log,
        previous: Operation,
        author: CharacterId | None = None,
        attributes: str | None = None,
    ) -> None:
        self._log = log
        self._previous = previous
        self._author = author
        self._attributes = attributes
        self._checksum = Checksum(previous.checksum)
        self.id = previous.id + 1  # of the new operation
        # The highest number or id that is in use so far, for each kind of row.
        self._last_entry = previous.last_entry
        self._last_link = previous.last_link
        self._last_revision = previous.last_revision
        self._last_event = previous.last_event

    def add(
        self,
        parent: Link | None,
        entry: EntryId,
        text: str,
        request: Row,
        events: Iterable[Row],
        clock: int,
    ) -> Link:
        """Put a new version of an entry after `parent`. `clock` is the game time after it."""
        self._last_entry = max(self._last_entry, entry)
        self._last_revision += 1
        revision = self._last_revision
        self._insert("revisions", [(revision, self.id, entry, text, *request)])

        first_event = self._last_event + 1
        kinds_of_event = self._add_events(revision, entry, events)

        # Note each kind of row, so that an older program knows at once that it can't read the file.
        request_type, request_version, _payload = request
        kinds = [("request", request_type, request_version)]
        kinds += [("event", name, version) for name, version in kinds_of_event]
        self._log.file.execute_many("INSERT OR IGNORE INTO types VALUES (?, ?, ?)", kinds)

        return self._attach(
            parent,
            entry=entry,
            revision=revision,
            first_event=first_event,
            last_event=self._last_event,
            clock=clock,
        )

    def _add_events(
        self, revision: int, entry: EntryId, events: Iterable[Row]
    ) -> set[tuple[str, int]]:
        """Write them in batches, since there may be very many. Returns their names and versions."""
        kinds: set[tuple[str, int]] = set()
        remaining = iter(events)
        while batch := list(islice(remaining, EVENT_WINDOW)):
            numbered = enumerate(batch, self._last_event + 1)
            self._insert("events", [(id, revision, entry, *event) for id, event in numbered])
            self._last_event += len(batch)
            kinds.update((name, version) for name, version, _payload in batch)
        return kinds

    def relink(self, parent: Link, old: Link, clock: int) -> Link:
        """Put an unchanged entry after `parent`, sharing its stored events."""
        return self._attach(
            parent,
            entry=old.entry,
            revision=old.revision,
            first_event=old.first_event,
            last_event=old.last_event,
            clock=clock,
        )

    def close(
        self,
        kind: OperationKind,
        line: str,
        at: str,
        tip: Link,
        entry: EntryId,
        follows: int | None = None,
    ) -> Operation:
        """Finish a play or a correction. It becomes the head, and `tip` ends the story in force.

        `at` is the real time, and `entry` is the entry that was written or corrected. `follows` is
        the entry that an insert went after, or the operation that a restore brought back.
        """
        return self._finish(kind, line, at, head=self.id, tip=tip.id, entry=entry, follows=follows)

    def move_head(
        self, kind: OperationKind, line: str, at: str, head: Operation, redo: int | None
    ) -> Operation:
        """Finish an undo or a redo, which only says that another operation is the head.

        `redo` is the id of the undo that a `redo` would now reverse, if there is one.
        """
        return self._finish(kind, line, at, head=head.id, tip=head.tip, redo=redo)

    def _attach(
        self,
        parent: Link | None,
        *,
        entry: EntryId,
        revision: int,
        first_event: int,
        last_event: int,
        clock: int,
    ) -> Link:
        """Write a link after `parent`. Only the campaign's creation has none."""
        self._last_link += 1
        link = Link(
            id=LinkId(self._last_link),
            parent=parent.id if parent else NO_LINK,
            depth=parent.depth + 1 if parent else 0,
            skip=self._skip_after(parent) if parent else NO_LINK,
            entry=entry,
            revision=revision,
            first_event=first_event,
            last_event=last_event,
            clock=clock,
        )
        self._insert("links", [tuple(link)])
        return link

    def _skip_after(self, parent: Link) -> LinkId:
        """Find the `skip` of the link that comes after `parent`: a shortcut to a far ancestor.

        With these shortcuts, any depth (position in the story) is reached in a few steps. A link's
        skip leads to its own depth less its lowest binary 1: from 12 (1100) to 8 (1000). That link
        is found by the skips of the parent and its ancestors: 11, then 10, then 8.
        """
        depth = parent.depth + 1
        if depth % 2 == 1:
            return parent.id
        skip = parent.skip
        while depth % 4 == 0:  # one more step for each further binary 0 at its end
            skip = self._log.link(skip).skip
            depth //= 2
        return skip

    def _finish(
        self,
        kind: OperationKind,
        line: str,
        at: str,
        *,
        head: int,
        tip: LinkId,
        entry: EntryId | None = None,
        follows: int | None = None,
        redo: int | None = None,
    ) -> Operation:
        """Write the operation's own row, with the checksum of all that it added."""
        unsealed = Operation(
            id=self.id,
            kind=kind,
            line=line,
            at=at,
            entry=entry,
            follows=follows,
            parent=self._previous.head,
            head=head,
            redo=redo,
            tip=tip,
            last_entry=self._last_entry,
            last_link=self._last_link,
            last_revision=self._last_revision,
            last_event=self._last_event,
            checksum="",
            author=self._author,
            attributes=self._attributes,
        )
        operation = unsealed._replace(checksum=self._checksum.seal(unsealed))
        self._log.file.execute(inserting("operations"), operation)
        return operation

    def _insert(self, table: str, rows: Sequence[tuple[int | str, ...]]) -> None:
        self._checksum.add(table, rows)
        self._log.file.execute_many(inserting(table), rows)


@cache
def inserting(table: str) -> str:
    """The SQL that inserts one whole row into that table of the log."""
    marks = ", ".join("?" for _column in TABLES[table]._fields)
    return f"INSERT INTO {table} ({columns(table)}) VALUES ({marks})"
