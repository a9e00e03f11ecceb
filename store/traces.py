"""For `salvage`: working out what the GM did after the first damage, from the remaining rows.

The result is a series of traces, one for each operation, which can be played again in order.

An operation is anything that the GM did: a line of play, a correction or an undo. An entry is a
numbered line of play, and a revision is one version of it. A link puts a revision at one place in a
story, after its `parent`. A story is named by its tip, which is the id of its last link; 0 stands
for an unknown tip. The head is the operation that made the story as it is at that point.

The log says most things twice. Where an operation's own row is gone, its revision and its links
still show what kind it was, and which story it went on from. An `undo` or a `drop` may leave no row
at all. Then a trace is made up for it, so as to reach the story that came next.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from events.codec import Row
from events.ids import NO_ENTRY, CharacterId, EntryId
from store.remains import Remains
from store.rows import Link, Operation, OperationKind, Revision, StoredEvent

_NO_OPERATION = 0  # the id of a made-up trace
_BEYOND_ANY_ID = 2**62


class Trace(NamedTuple):
    """What is left of one operation. What could not be read is None, or empty.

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
    """Iterate over it once, for the traces in order. Its two public attributes are then set."""

    def __init__(self, remains: Remains, start: Operation) -> None:
        """`start` is the last operation before the damage."""
        self._remains = remains
        self._rows = remains.file.rows
        self._start = start
        self._head = start.head  # the head, once the traces so far have been played
        # For each head that is known, the tip of its story.
        self._tips = dict(self._rows("SELECT id, tip FROM operations WHERE id <= ?", [start.id]))
        # Pairs of entries between which a line was typed that has left nothing.
        self.unrecorded: list[tuple[int, int]] = []
        self.end_is_known = False  # is the last trace surely that of the last line typed?

    def __iter__(self) -> Iterator[Trace]:
        previous = self._start
        for operation in self._remains.operations(after=previous.id):
            if operation.id > previous.id + 1:
                yield from self._in_the_gap(previous, operation)
            sound = self._remains.is_sound(previous, operation)
            yield from self._recorded(previous, operation, sound)
            previous = operation
        yield from self._after_the_last(previous)

    def _in_the_gap(self, previous: Operation, following: Operation) -> Iterator[Trace]:
        """The traces of the operations whose own rows are missing between these two."""
        revisions = self._first_revisions(after=previous.id, before=following.id)
        for revision in revisions:
            yield from self._inferred(revision)
        missing = following.id - previous.id - 1
        if len(revisions) < missing:  # one of them, such as an undo, has left no revision
            self.unrecorded.append((previous.last_entry, following.last_entry))
        yield from self._return_before(following)

    def _after_the_last(self, last: Operation) -> Iterator[Trace]:
        """The traces of whatever was done after the last operation that still has its row."""
        revisions = self._first_revisions(after=last.id, before=_BEYOND_ANY_ID)
        # Look for the very next link, since any higher id may only be a damaged one.
        has_later_links = self._link("id = ?", last.last_link + 1) is not None
        if not (revisions or has_later_links):
            self.end_is_known = last.id == self._remains.last_id
            return
        for revision in revisions:
            yield from self._inferred(revision)
        last_link = self._remains.file.value("SELECT max(id) FROM links")
        yield from self._go_to(last_link or 0)

    def _recorded(self, previous: Operation, operation: Operation, sound: bool) -> Iterator[Trace]:
        """The traces for an operation that still has its own row."""
        trace = Trace(
            id=operation.id,
            kind=operation.kind,
            sound=sound,
            line=operation.line,
            at=operation.at,
            author=operation.author,
            entry=operation.entry or NO_ENTRY,
        )
        # If it went on from another head than ours, an undo just before it has been lost.
        if sound and operation.parent != self._head:
            yield from self._return_before(operation)
        if operation.kind in ("undo", "redo", "restore"):
            yield from self._going_back(trace, operation)
        else:
            trace = trace._replace(follows=operation.follows or 0)
            if operation.kind != "drop":  # which writes no entry of its own
                trace = self._with_its_entry(trace, previous, operation)
            yield trace
        self._note_head(operation.head, operation.tip)

    def _going_back(self, trace: Trace, operation: Operation) -> Iterator[Trace]:
        """The traces for an undo, a redo or a restore, whose target may itself be lost."""
        target = operation.builds_on if operation.kind == "restore" else operation.head
        if target in self._tips:
            yield trace._replace(follows=target)
        else:  # its target is unknown, so reach the same story by other means
            yield from self._go_to(operation.tip)
            yield trace._replace(id=operation.head, kind="stay", entry=NO_ENTRY)

    def _note_head(self, head: int, tip: int) -> None:
        self._head = head
        self._tips[head] = tip

    def _with_its_entry(self, trace: Trace, previous: Operation, operation: Operation) -> Trace:
        """The trace, with what is left of the entry that the operation wrote."""
        revision = self._revision("operation = ? AND entry = ?", operation.id, trace.entry)
        if not revision and operation.id == previous.id + 1:
            # Those two columns may be damaged. Its revision is the next after `previous`'s last.
            revision = self._revision("id = ?", previous.last_revision + 1)
        if revision:
            return self._with_revision(trace, revision)
        # The revision's row is gone too. Take the entry's latest events up to this operation.
        where = "entry = ? AND revision <= ? AND id <= ?"
        events = self._events(where, trace.entry, operation.last_revision, operation.last_event)
        latest = [event for event in events if event.revision == events[-1].revision]
        return trace._replace(events=_as_rows(latest))

    def _with_revision(self, trace: Trace, revision: Revision) -> Trace:
        """The trace, with that revision's text, request and events."""
        events = self._events("revision = ?", revision.id)
        # The entry's number is written in three places. If one is damaged, the others outvote it.
        votes = [trace.entry, revision.entry]
        if events:
            votes.append(events[0].entry)
        [(entry, _count)] = Counter(votes).most_common(1)
        return trace._replace(
            entry=entry,
            text=revision.text,
            request=(revision.type, revision.version, revision.request),
            events=_as_rows(events),
        )

    def _first_revisions(self, after: int, before: int) -> list[Revision]:
        """The first revision of each operation between those two ids, if it has left any."""
        sql = """SELECT * FROM revisions WHERE id IN (
                     SELECT min(id) FROM revisions WHERE operation > ? AND operation < ?
                     GROUP BY operation
                 ) ORDER BY operation"""
        return [Revision._make(row) for row in self._rows(sql, (after, before))]

    def _inferred(self, revision: Revision) -> Iterator[Trace]:
        """The traces for an operation whose own row is gone, from its first revision."""
        link = self._link("revision = ?", revision.id)
        tip = 0  # of the story that the operation left, if that is known
        parent = None
        has_sequel = False
        if link:
            tip = self._end_of_run(link, revision.operation).id
            parent = self._link("id = ?", link.parent)
            has_sequel = parent is not None and tip != link.id
        kind = self._kind_of(revision, has_sequel)

        if link and kind == "play":  # first reach the story to which this line was added
            yield from self._go_to(link.parent)
        elif link and kind == "stay":  # a `drop` or a `keep`: reach the story that it left
            yield from self._go_to(tip)
        follows = parent.entry if parent else 0
        trace = Trace(revision.operation, kind, entry=revision.entry, follows=follows)
        yield self._with_revision(trace, revision)
        if kind in ("insert", "fix"):
            # A lost undo may have come first, so drop the entries that the resulting story lacks.
            yield from self._drop_all_but(tip)
        self._note_head(revision.operation, tip)

    def _kind_of(self, first: Revision, has_sequel: bool) -> OperationKind | Literal["stay"]:
        """The kind of a lost operation, by the first revision that it wrote.

        `has_sequel` says that it also linked later entries, as only a correction does.
        """
        earlier = self._revision("entry = ? AND id < ? ORDER BY id DESC", first.entry, first.id)
        if earlier is None:
            if first.id == 1:
                return "create"
            return "insert" if has_sequel else "play"
        # If its line is unchanged, nobody fixed this entry: a `drop` or a `keep` reworked it.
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
        """The traces that lead to the story that this operation went on from."""
        if operation.parent in self._tips:
            yield from self._return_to(operation.parent)
            return
        link = self._link("id = ?", operation.tip)
        if link and operation.kind == "play":  # then that story ended at its link's parent
            yield from self._go_to(link.parent)
            self._note_head(operation.parent, link.parent)
            yield Trace(operation.parent, "stay")

    def _return_to(self, head: int) -> Iterator[Trace]:
        """A made-up undo that leads to that head, unless it is the head already."""
        if head != self._head:
            self._head = head
            yield Trace(_NO_OPERATION, "undo", follows=head)

    def _go_to(self, tip: int) -> Iterator[Trace]:
        """The traces that lead to the story that ends at `tip`, in place of a lost undo or drop."""
        present_tip = self._tips.get(self._head, 0)
        if tip == present_tip or not present_tip:  # we are there, or we don't know where we are
            return
        heads = [head for head, its_tip in self._tips.items() if its_tip == tip]
        if heads:  # that story was in force earlier, so an undo leads back to it
            yield from self._return_to(heads[-1])
        else:
            yield from self._drop_all_but(tip)
            # No operation is known to have left this story, so it gets an id that none can have.
            self._note_head(-tip, tip)
            yield Trace(self._head, "stay")

    def _drop_all_but(self, tip: int) -> Iterator[Trace]:
        """A made-up drop for each entry of the present story that the one ending at `tip` lacks."""
        if kept := self._entries(tip):
            for entry in self._entries(self._tips.get(self._head, 0)):
                if entry not in kept:
                    yield Trace(_NO_OPERATION, "drop", line=f"drop {entry}", entry=entry)

    def _entries(self, tip: int) -> dict[EntryId, None]:
        """A story's entries, latest first, as a dict's keys; none if a link is missing."""
        entries: dict[EntryId, None] = {}
        while tip:
            link = self._link("id = ? AND parent < id", tip)
            if link is None:
                return {}
            entries[link.entry] = None
            tip = link.parent
        return entries

    def _events(self, where: str, *values: int) -> list[StoredEvent]:
        rows = self._rows(f"SELECT * FROM events WHERE {where} ORDER BY id", values)
        return [StoredEvent._make(row) for row in rows]

    def _revision(self, where: str, *values: int) -> Revision | None:
        rows = self._rows(f"SELECT * FROM revisions WHERE {where} LIMIT 1", values)
        return Revision(*rows[0]) if rows else None

    def _link(self, where: str, *values: int) -> Link | None:
        rows = self._rows(f"SELECT * FROM links WHERE {where} ORDER BY id LIMIT 1", values)
        return Link(*rows[0]) if rows else None


def _as_rows(events: list[StoredEvent]) -> tuple[Row, ...]:
    """The events as the codec reads them."""
    return tuple((event.type, event.version, event.payload) for event in events)
