"""What the GM did after the first damage, as far as the remaining rows show it.

The log says most things twice. Where an operation's own row is gone, its revision and its links
still show what kind it was, and which story it went on from.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from typing import Literal, NamedTuple

from events.codec import Row
from events.ids import NO_ENTRY, CharacterId, EntryId
from store.remains import Remains
from store.rows import Link, Operation, OperationKind, Revision, StoredEvent


class Trace(NamedTuple):
    """One operation. What could not be read is None, or empty.

    The kind `stay` changes nothing: it only says that the story as it stands is that operation's.
    """

    id: int
    kind: OperationKind | Literal["stay"]
    sound: bool = False  # its checksum holds
    line: str | None = None
    at: str | None = None
    author: CharacterId | None = None
    entry: EntryId = NO_ENTRY
    follows: int = 0  # for an insert, an entry; for an undo, a redo or a restore, an operation
    text: str | None = None
    request: Row | None = None
    events: tuple[Row, ...] = ()


class Traces:
    def __init__(self, remains: Remains, start: Operation) -> None:
        """`start` is the last operation before the damage."""
        self._remains, self._rows, self._start = remains, remains.file.rows, start
        self._tips = dict(self._rows("SELECT id, tip FROM operations WHERE id <= ?", [start.id]))
        self._head = start.head
        self.unrecorded: list[tuple[int, int]] = []  # between two entries, lines that left nothing
        self.end_is_known = False  # that the last trace is the last line typed

    def __iter__(self) -> Iterator[Trace]:
        previous = self._start
        for operation in self._remains.operations(after=previous.id):
            if operation.id > previous.id + 1:
                found = yield from self._inferred(previous.id, operation.id)
                if found < operation.id - previous.id - 1:
                    self.unrecorded.append((previous.last_entry, operation.last_entry))
                yield from self._return_before(operation)
            sound = self._remains.is_sound(previous, operation)
            yield from self._recorded(previous, operation, sound)
            previous = operation
        self.end_is_known = previous.id == self._remains.last_id
        last_link = self._rows("SELECT max(id) FROM links")[0][0] or 0
        goes_on = self._link("id = ?", previous.last_link + 1)  # a damaged id alone proves nothing
        if (yield from self._inferred(previous.id, 2**62)) or goes_on:
            self.end_is_known = False
            yield from self._go_to(last_link)

    def _recorded(self, previous: Operation, operation: Operation, sound: bool) -> Iterator[Trace]:
        said = operation.line, operation.at, operation.author
        trace = Trace(operation.id, operation.kind, sound, *said, operation.entry or NO_ENTRY)
        if sound and operation.parent != self._head:  # the undo before it was damaged
            yield from self._return_before(operation)
        if operation.kind in ("undo", "redo", "restore"):
            target = operation.builds_on if operation.kind == "restore" else operation.head
            if target not in self._tips:
                yield from self._go_to(operation.tip)
                self._tips[operation.head], self._head = operation.tip, operation.head
                yield trace._replace(id=operation.head, kind="stay", entry=NO_ENTRY)
                return
            yield trace._replace(follows=target)
        else:
            trace = trace._replace(follows=operation.follows or 0)
            own = self._revision("operation = ? AND entry = ?", operation.id, trace.entry)
            if not own and operation.id == previous.id + 1:
                own = self._revision("id = ?", previous.last_revision + 1)
            yield trace if operation.kind == "drop" else self._written(trace, own, operation)
        self._tips[operation.head], self._head = operation.tip, operation.head

    def _written(self, trace: Trace, own: Revision | None, operation: Operation | None) -> Trace:
        """With the entry that it wrote."""
        if own:
            where, values = "revision = ?", [own.id]
            trace = trace._replace(text=own.text, request=(own.type, own.version, own.request))
        else:
            where = "entry = ? AND revision <= ? AND id <= ?"
            assert operation
            values = [trace.entry, operation.last_revision, operation.last_event]
        found = self._rows(f"SELECT * FROM events WHERE {where} ORDER BY id", values)
        events = [row for row in map(StoredEvent._make, found) if row.revision == found[-1][1]]
        numbers = Counter([trace.entry, *(row.entry for row in (own, *events[:1]) if row)])
        rows = tuple((row.type, row.version, row.payload) for row in events)
        return trace._replace(entry=numbers.most_common(1)[0][0], events=rows)

    def _inferred(self, after: int, before: int) -> Generator[Trace, None, int]:
        """The operations between two that have rows. Returns how many left a revision."""
        sql = """SELECT * FROM revisions WHERE id IN (
                     SELECT min(id) FROM revisions WHERE operation > ? AND operation < ?
                     GROUP BY operation
                 ) ORDER BY operation"""
        firsts = self._rows(sql, (after, before))
        for own in map(Revision._make, firsts):
            link = self._link("revision = ?", own.id)
            tip = self._end_of_run(link, own.operation).id if link else 0
            parent = self._link("id = ?", link.parent) if link else None
            kind = self._kind_of(own, has_sequel=bool(link and parent and tip != link.id))
            if link and kind in ("play", "stay"):
                yield from self._go_to(link.parent if kind == "play" else tip)
            follows = parent.entry if parent else 0
            trace = Trace(own.operation, kind, entry=own.entry, follows=follows)
            yield self._written(trace, own, None)
            if kind in ("insert", "fix"):  # it may have come after an undo
                yield from self._drop_all_but(tip)
            self._tips[own.operation], self._head = tip, own.operation
        return len(firsts)

    def _kind_of(self, first: Revision, has_sequel: bool) -> OperationKind | Literal["stay"]:
        """That of an operation, by the first revision that it wrote."""
        earlier = self._revision("entry = ? AND id < ? ORDER BY id DESC", first.entry, first.id)
        if earlier is None:
            return "create" if first.id == 1 else "insert" if has_sequel else "play"
        # With the same line, it is only something that a `drop` or a `keep` worked out again.
        return "stay" if (earlier.text, earlier.request) == (first.text, first.request) else "fix"

    def _end_of_run(self, link: Link, operation: int) -> Link:
        """The last of the links that one operation added."""
        while following := self._link("id = ? AND parent = ?", link.id + 1, link.id):
            revision = self._revision("id = ?", following.revision)
            if revision is None or revision.operation > operation:
                break
            link = following
        return link

    def _return_before(self, operation: Operation) -> Iterator[Trace]:
        """To the story that this operation went on from."""
        if operation.parent in self._tips:
            yield from self._return_to(operation.parent)
        elif operation.kind == "play" and (link := self._link("id = ?", operation.tip)):
            yield from self._go_to(link.parent)
            self._tips[operation.parent], self._head = link.parent, operation.parent
            yield Trace(operation.parent, "stay")

    def _return_to(self, head: int) -> Iterator[Trace]:
        if head != self._head:
            self._head = head
            yield Trace(0, "undo", follows=head)

    def _go_to(self, tip: int) -> Iterator[Trace]:
        """An undo or a drop that left no row of its own led to the story that ends at `tip`."""
        here = self._tips.get(self._head, 0)
        if tip == here or not here:
            return
        if heads := [head for head, its_tip in self._tips.items() if its_tip == tip]:
            yield from self._return_to(heads[-1])
        else:
            yield from self._drop_all_but(tip)
            self._head = -tip  # no operation is known to have left this story
            self._tips[self._head] = tip
            yield Trace(self._head, "stay")

    def _drop_all_but(self, tip: int) -> Iterator[Trace]:
        if kept := self._entries(tip):
            for entry in self._entries(self._tips.get(self._head, 0)):
                if entry not in kept:
                    yield Trace(0, "drop", line=f"drop {entry}", entry=entry)

    def _entries(self, tip: int) -> dict[EntryId, None]:
        """Those of a story, latest first; none if one of its links is missing."""
        entries: dict[EntryId, None] = {}
        while tip:
            link = self._link("id = ? AND parent < id", tip)
            if link is None:
                return {}
            entries[link.entry], tip = None, link.parent
        return entries

    def _revision(self, where: str, *values: int) -> Revision | None:
        rows = self._rows(f"SELECT * FROM revisions WHERE {where} LIMIT 1", values)
        return Revision(*rows[0]) if rows else None

    def _link(self, where: str, *values: int) -> Link | None:
        rows = self._rows(f"SELECT * FROM links WHERE {where} ORDER BY id LIMIT 1", values)
        return Link(*rows[0]) if rows else None
