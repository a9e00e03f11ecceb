"""Reading the log, which has four kinds of row (see `rows.py`).

An entry is a numbered line of play. A revision is one version of it, and has its events. A link
puts a revision at one place in a story. An operation is anything that was done to the file, and the
head is the operation that made the story as it now is.

A story is a chain of links, each pointing at its parent. It is named by its last link, the tip, and
a link's depth is its position in it. Rows never change, so a reader that holds a link needs no
transaction.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from events.codec import Row
from events.ids import EntryId
from store.errors import StoreError, querying
from store.file import File
from store.rows import Link, LinkId, Operation, Revision, columns

WINDOW = 1024  # links read at a time, so that no read is long and no list is large
EVENT_WINDOW = 4096  # events, likewise

_LINK = f"SELECT {columns('links')} FROM links"
_REVISION = f"SELECT {columns('revisions')} FROM revisions"
# The ancestor of link ?1 at depth ?2. Each step takes a link's `skip`, which leads to the depth
# `depth & (depth - 1)`: from 12 to 8, then to 0. If that would pass ?2, it takes the parent.
# `links.id < up.id` keeps a damaged file from making an endless loop.
_ANCESTOR = f"""
    WITH RECURSIVE up AS (
        SELECT * FROM links WHERE id = ?1
        UNION ALL
        SELECT links.* FROM up JOIN links
        ON links.id = CASE WHEN up.depth & (up.depth - 1) >= ?2 THEN up.skip ELSE up.parent END
        WHERE up.depth > ?2 AND links.id < up.id
    ) SELECT {columns("links")} FROM up WHERE depth = ?2"""
# Link ?1 and its ancestors, ?2 rows in all, the latest first.
_ANCESTORS = """
    WITH RECURSIVE up AS (
        SELECT links.parent AS older, {columns} FROM links WHERE id = ?1
        UNION ALL
        SELECT links.parent, {columns} FROM up JOIN links ON links.id = up.older LIMIT ?2
    ) SELECT {columns} FROM up AS links"""
_LINK_COLUMNS = ", ".join(f"links.{name}" for name in Link._fields)
_LINKS = _ANCESTORS.format(columns=_LINK_COLUMNS)
_SPANS = _ANCESTORS.format(columns="links.id, links.first_event, links.last_event")

EventRun = tuple[LinkId, int, int]  # a link's id, and the first and last row of its events


class Typing(NamedTuple):
    """One time that an entry was typed: by playing, fixing or inserting it."""

    operation: int
    link: Link  # the first link that placed this version of the entry in a story


class Log:
    """The queries on one file's log. A row that should be there, and is not, is damage."""

    def __init__(self, file: File) -> None:
        self.file = file
        self._is_up_to_date = False  # is the file past format 1? Once true, it is not asked again

    @property
    def _operations(self) -> str:
        """The start of a query for operations. Format 1 lacks the columns from `author` on."""
        if not self._is_up_to_date:
            self._is_up_to_date = self.file.format_version > 1
        names = columns("operations")
        if not self._is_up_to_date:
            names = names.partition(", author")[0]
        return f"SELECT {names} FROM operations"

    def _one(self, sql: str, *parameters: int) -> Any:
        """The row that a query must find."""
        rows = self.file.rows(sql, parameters)
        if not rows:
            raise StoreError("damaged", self.file.path)
        return rows[0]

    def last(self) -> Operation:
        """The latest operation, which says what story is in force."""
        return Operation(*self._one(f"{self._operations} ORDER BY id DESC LIMIT 1"))

    def operation(self, id: int) -> Operation:
        return Operation(*self._one(f"{self._operations} WHERE id = ?", id))

    def operations_after(self, id: int, limit: int = -1) -> list[Operation]:
        """The operations with a higher id, oldest first. -1 sets no limit."""
        sql = f"{self._operations} WHERE id > ? ORDER BY id LIMIT ?"
        return [Operation(*row) for row in self.file.rows(sql, (id, limit))]

    def operation_with(self, after: int, author: int | None, attributes: str) -> Operation | None:
        """An operation later than `after` with that author and those attributes, if any."""
        sql = "SELECT id FROM operations WHERE id > ? AND author IS ? AND attributes = ?"
        found = self.file.value(sql, (after, author, attributes))
        return self.operation(found) if found else None

    def types(self) -> list[tuple[str, str, int]]:
        """The family, name and version of each kind of row that format 2 or a later one stored."""
        with suppress(StoreError), querying(self.file.path):
            return self.file.rows("SELECT family, type, version FROM types")
        return []

    def heads_left(self) -> list[int]:
        """The head before each undo and each restore, latest first."""
        sql = "SELECT parent FROM operations WHERE kind IN ('undo', 'restore') ORDER BY id DESC"
        return [row[0] for row in self.file.rows(sql)]

    def link(self, id: LinkId) -> Link:
        return Link(*self._one(f"{_LINK} WHERE id = ?", id))

    def revision(self, id: int) -> Revision:
        return Revision(*self._one(f"{_REVISION} WHERE id = ?", id))

    def revisions_of(self, links: Sequence[Link]) -> list[Revision]:
        """The revision of each link, read in one query."""
        wanted = ", ".join(str(int(link.revision)) for link in links)
        found = {row[0]: row for row in self.file.rows(f"{_REVISION} WHERE id IN ({wanted})")}
        return [Revision._make(found[link.revision]) for link in links]

    def ancestor(self, link: Link, depth: int) -> Link:
        """The link at `depth` in the story that ends at `link`."""
        return link if depth == link.depth else Link(*self._one(_ANCESTOR, link.id, depth))

    def path(self, tip: Link, start: int) -> Iterator[Link]:
        """The story that ends at `tip`, in order, from depth `start`."""
        return chain.from_iterable(self.path_in_parts(tip, start))

    def path_in_parts(self, tip: Link, start: int) -> Iterator[list[Link]]:
        """Like `path`, in lists of up to `WINDOW` links."""
        return (list(map(Link._make, rows)) for rows in self._windows(_LINKS, tip, start))

    def spans(self, tip: Link, start: int) -> Iterator[EventRun]:
        """Like `path`, but only where each entry's events are: all that a replay needs."""
        return chain.from_iterable(self._windows(_SPANS, tip, start))

    def _windows(self, sql: str, tip: Link, start: int) -> Iterator[list[Any]]:
        """The rows that `sql` gives for the links from depth `start`, a window at a time."""
        for first in range(start, tip.depth + 1, WINDOW):
            last = self.ancestor(tip, min(first + WINDOW - 1, tip.depth))
            count = last.depth - first + 1
            rows = self.file.rows(sql, (last.id, count))
            if len(rows) != count:
                raise StoreError("damaged", self.file.path)
            rows.reverse()  # the query went from child to parent
            yield rows

    def links_of(self, entry: EntryId) -> list[Link]:
        """Every place that an entry ever had, oldest first."""
        sql = f"{_LINK} WHERE entry = ? ORDER BY id"
        return [Link(*row) for row in self.file.rows(sql, (entry,))]

    def first_operation_of(self, entry: EntryId) -> int:
        """The id of the operation that first wrote an entry."""
        first_link = self.links_of(entry)[0]
        return self.revision(first_link.revision).operation

    def find(self, tip: Link, entry: EntryId) -> Link | None:
        """An entry's link in the story that ends at `tip`, or None if it is not in that story."""
        for link in reversed(self.links_of(entry)):
            if link.depth <= tip.depth and self.ancestor(tip, link.depth).id == link.id:
                return link
        return None

    def events(self, spans: Iterable[EventRun]) -> Iterator[list[Row]]:
        """The events of these entries, in batches. Neighbouring rows are read together.

        So entries with the rows 4 to 6, 7 to 9 and 15 to 16 take two reads: 4 to 9, and 15 to 16.
        """
        first, last = 1, 0  # the run of rows that is yet to be read: none, to begin with
        for _link, start, end in spans:
            if start != last + 1:
                yield from self._events_between(first, last)
                first = start
            last = end
        yield from self._events_between(first, last)

    def with_events(self, links: Sequence[Link]) -> Iterator[Iterator[Row]]:
        """The events of each link, which must be read before the next's are asked for."""
        spans = ((link.id, link.first_event, link.last_event) for link in links)
        rows = chain.from_iterable(self.events(spans))
        return (islice(rows, link.last_event - link.first_event + 1) for link in links)

    def events_of(self, link: Link) -> Iterator[Row]:
        return chain.from_iterable(self._events_between(link.first_event, link.last_event))

    def events_of_types(self, link: Link, types: Collection[str]) -> list[Row]:
        """Those of a link's events that are stored under one of these names."""
        marks = ", ".join("?" for _name in types)
        sql = f"""SELECT type, version, payload FROM events
            WHERE id BETWEEN ? AND ? AND type IN ({marks}) ORDER BY id"""
        return self.file.rows(sql, (link.first_event, link.last_event, *types))

    def _events_between(self, first: int, last: int) -> Iterator[list[Row]]:
        """The events with an id from `first` to `last` inclusive, in batches."""
        sql = "SELECT type, version, payload FROM events WHERE id BETWEEN ? AND ? ORDER BY id"
        for start in range(first, last + 1, EVENT_WINDOW):
            end = min(start + EVENT_WINDOW - 1, last)
            rows = self.file.rows(sql, (start, end))
            if len(rows) != end - start + 1:
                raise StoreError("damaged", self.file.path)
            yield rows

    def typed_as(self, entry: EntryId) -> list[Typing]:
        """Each line that was typed as an entry, oldest first."""
        # With `min`, SQLite takes the other columns from the row that has that minimum.
        sql = f"""SELECT operations.id, min(links.id), {_LINK_COLUMNS} FROM links
            JOIN revisions ON revisions.id = links.revision
            JOIN operations ON operations.id = revisions.operation AND operations.entry = ?1
            WHERE links.entry = ?1 AND kind IN ('play', 'fix', 'insert') GROUP BY 1 ORDER BY 1"""
        rows = self.file.rows(sql, (entry,))
        return [Typing(operation, Link._make(link)) for operation, _lowest_id, *link in rows]

    def jumps(self, after: int, upto: int) -> dict[int, int]:
        """The operations in that range that do not build on the one just before, as after an undo.

        It maps the id of each to that of the operation that it does build on.
        """
        builds_on = "CASE kind WHEN 'restore' THEN follows ELSE parent END"
        sql = f"SELECT id, {builds_on} FROM operations WHERE id > ? AND id <= ?"
        return dict(self.file.rows(f"{sql} AND {builds_on} != id - 1", (after, upto)))
