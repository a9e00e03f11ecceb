"""The four kinds of row in the log. No row is ever changed or deleted.

An entry is a line of play, with a number that it keeps for ever. A `Revision` is one version of
it, and has its `StoredEvent`s. A `Link` puts a revision at one place in one version of the story.
An `Operation` is anything that was done to the file, and says which story is then in force.
The head is the operation that made the story in force, so an undo moves it back.
"""

from functools import cache
from typing import Literal, NamedTuple, NewType

from events.ids import NO_ENTRY, CharacterId, EntryId

LinkId = NewType("LinkId", int)
NO_LINK = LinkId(0)
OperationKind = Literal[
    "create",
    "play",
    "fix",
    "insert",
    "drop",
    "keep",
    "reveal",
    "conceal",
    "undo",
    "redo",
    "restore",
]


class Operation(NamedTuple):
    """One thing that the GM did, of one of those kinds. The last row says where we are."""

    id: int
    kind: OperationKind
    line: str  # as it was typed
    at: str  # the real time, in UTC
    entry: EntryId | None  # the entry that it wrote or corrected
    # For an insert, the entry that it went after. For a restore, the operation that came back.
    follows: int | None
    # The next three are ids of operations. Say that 5 and 6 play lines, 7 undoes and 8 redoes:
    #     6 has parent 5, head 6 and no redo
    #     7 has parent 6, head 5 and redo 7
    #     8 has parent 5, head 6 and no redo
    parent: int  # the head before it
    head: int  # the head after it: itself, unless it is an undo or a redo
    redo: int | None  # the undo that `redo` would now reverse
    tip: LinkId  # the last link of the story, as that stands once this operation is done
    # The highest id of each kind once this operation is done. The rows that it added are those
    # above the previous operation's ids, up to these.
    last_entry: EntryId
    last_link: int
    last_revision: int
    last_event: int
    checksum: str
    author: CharacterId | None = None  # the character whose player made it; None for the GM
    attributes: str | None = None  # a JSON object, for whatever else is worth keeping

    @property
    def builds_on(self) -> int:
        """The operation whose story this one went on from.

        That is its `parent`, except for a restore, which goes on from the story that came back.
        """
        return self.follows if self.kind == "restore" and self.follows else self.parent


class Link(NamedTuple):
    """An entry's place in one version of the story. Following `parent` reads it backwards."""

    id: LinkId
    parent: LinkId
    depth: int  # its position in the story: 0 for the campaign's creation
    # A shortcut far back: the ancestor at depth `depth & (depth - 1)`. From depth 12, it is at 8.
    skip: LinkId
    entry: EntryId
    revision: int
    first_event: int  # the revision's events have the ids from this to `last_event`, inclusive
    last_event: int
    clock: int  # game time once the entry is played


class Revision(NamedTuple):
    """One version of an entry: the line as typed, and as understood."""

    id: int
    operation: int  # that wrote it
    entry: EntryId
    text: str
    type: str  # the stored name of its kind of request
    version: int  # of that kind
    request: str  # as JSON


class StoredEvent(NamedTuple):
    """One event of a revision: the stored name and version of its kind, and its fields as JSON."""

    id: int
    revision: int
    entry: EntryId
    type: str
    version: int
    payload: str


TABLES: dict[str, type[Operation | Link | Revision | StoredEvent]] = {
    "operations": Operation,
    "links": Link,
    "revisions": Revision,
    "events": StoredEvent,
}


@cache
def columns(table: str) -> str:
    """A table's columns, for a query. They are named, so that a later column changes nothing."""
    return ", ".join(TABLES[table]._fields)


# It stands for the operation before the first, and is never stored.
BEFORE_ANYTHING = Operation(
    id=0,
    kind="create",
    line="",
    at="",
    entry=None,
    follows=None,
    parent=0,
    head=0,
    redo=None,
    tip=NO_LINK,
    last_entry=NO_ENTRY,
    last_link=0,
    last_revision=0,
    last_event=0,
    checksum="",
)
