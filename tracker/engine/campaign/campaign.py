"""An open campaign: its present state, and the one way to add to it.

The file holds a log of operations: lines of play, corrections and undos. The last one says which
story is in force. A story is a chain of links, each of which places one entry (a line of play), and
its last link is its tip. The state is folded, which means worked out event by event, from that
story when it is first needed.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from events.base import EVENTS, Event
from events.codec import Unreadable
from events.ids import CharacterId, EntryId, Id, creating_entry
from events.travel import TimePassed
from replay.state import State
from store import opening
from store.append import Append
from store.audit import Progress, no_progress
from store.errors import StoreError, querying
from store.file import Access, File
from store.log import Log
from store.rows import Link, Operation
from tracker import words
from tracker.engine.campaign import replacement, trail
from tracker.engine.campaign.cache import Cache
from tracker.engine.campaign.cursor import Cursor
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.story import Entry, Story
from tracker.engine.request import REQUESTS, Request
from tracker.voice import Voice


def real_time() -> str:
    """The time by the computer's clock, in UTC. Game time is `State.clock`."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class _Rehearsed(Exception):
    """Raised at the end of a rehearsal, so that its transaction is rolled back."""


class Campaign:
    """One connection to a campaign. Get one with `Campaign.open`, and write inside `writing`."""

    def __init__(self, file: File, progress: Progress, now: Callable[[], str]) -> None:
        self.path = file.path
        self.log = Log(file)
        self.progress = progress  # is told how far a long job has got
        self.now = now  # gives the real time, for each operation
        self.cache = Cache(self.log)
        self.last = self.log.last()  # the latest operation that this connection has seen
        self._cursor: Cursor | None = None  # the folded present; None until it is needed
        self.is_writing = False  # inside `writing`
        # JSON to store with each new operation, unless `append` is given some for it.
        self.attributes: str | None = None
        self._is_replaced = False  # another file has taken its name, and that was reported
        self.upgraded: Path | None = None  # the copy made before its format was brought up to date

    @classmethod
    @contextmanager
    def open(
        cls,
        path: Path,
        access: Access = "write",
        progress: Progress = no_progress,
        now: Callable[[], str] = real_time,
        reads_requests: bool = True,
    ) -> Iterator["Campaign"]:
        """Open the campaign for a `with` block, in which any trouble with the file is a Refusal.

        A request is a line as it was understood, and its class is known only once the rules are
        loaded. A caller that has not loaded them, such as `status`, gives `reads_requests=False`.
        """
        with explained(path, suspect_rows=True), opening.opened(path, access) as file:
            campaign = cls(file, progress, now)
            campaign.check_readable(reads_requests)
            if access == "write":
                replacement.check(campaign.log)
            yield campaign

    def check_readable(self, reads_requests: bool = True) -> None:
        """Fail at once if the file has a kind of event or request that this release does not know.

        Otherwise a snapshot of the state could hide such a row, since the rows before it are not
        read.
        """
        checks = {"event": EVENTS.knows, "request": REQUESTS.knows}
        for family, name, version in self.log.types():
            if family == "request" and not reads_requests:
                continue
            is_known = checks.get(family)
            if is_known is None or not is_known(name, version):
                raise Unreadable(f"{name} v{version}")

    @property
    def story(self) -> Story:
        """The entries in force."""
        tip = self._cursor.link if self._cursor else self.log.link(self.last.tip)
        return Story(self.log, self.cache, tip, self.progress)

    @property
    def cursor(self) -> Cursor:
        """The end of the story, with the state there."""
        if self._cursor is None:
            self._cursor = Cursor.at(self.log, self.cache, self.story.tip, self.progress)
        return self._cursor

    @property
    def state(self) -> State:
        """The present as the GM knows it."""
        return self.cursor.moment.state

    @property
    def known(self) -> State:
        """The present as the players know it."""
        return self.cursor.moment.known

    @property
    def voice(self) -> Voice:
        """What wording needs to speak of the present: the state, the names and the time."""
        return Voice(self.state, self.name_of, self.state.clock)

    @property
    def next_entry(self) -> EntryId:
        return EntryId(self.last.last_entry + 1)

    def entry(self, number: EntryId) -> Entry:
        """The entry with that number, even if it was undone or dropped."""
        return self.story.entry(self.story.link_of(number))

    def identity_of(self, who: CharacterId) -> str:
        """A key that only this character will ever have: the checksum of their creation.

        Their id would not do. It comes from an entry's number, which is given out again once the GM
        has gone back to a backup.
        """
        creation = self.log.first_operation_of(creating_entry(who))
        return self.log.operation(creation).checksum

    def name_of(self, who: Id) -> str:
        """Today's name of anyone who was ever in the log."""
        return words.both_names(*self.names_of(who))

    def names_of(self, who: Id) -> tuple[str, str | None]:
        """Their true name and, if that is secret, the name that the players use."""
        state = self.state
        character = state.characters.get(CharacterId(who))
        name = character.name if character else state.renamed.get(who)
        return name or self.story.name_at_creation(who), state.known_as.get(who)

    def catch_up(self) -> None:
        """Take in whatever another prompt has written."""
        if self.is_writing:
            return
        with self._reporting_a_replacement():
            self.log.file.check_in_place()
            self._read_last()

    @contextmanager
    def _reporting_a_replacement(self) -> Iterator[None]:
        """If the block finds that another file has taken our name, leave the GM a notice, once."""
        try:
            yield
        except StoreError as error:
            is_news = error.problem == "replaced" and not self._is_replaced
            if is_news and self.log.file.access == "write":
                self._is_replaced = True
                replacement.report(self.log, self.last)
            raise

    def may_be_behind(self) -> bool:
        """Has anyone else written? It never waits for them to finish, and says no meanwhile."""
        with suppress(StoreError), querying(self.path), self.log.file.impatiently():
            with self._reporting_a_replacement():
                self.log.file.check_in_place()
            return self.log.last() != self.last
        return False

    def _read_last(self) -> None:
        """Move on to the log's last operation. The log must still hold the one that we had."""
        last = self.log.last()
        if last == self.last:
            return
        # A log only ever grows. If ours is not the start of this one, the file is another.
        if last.id <= self.last.id or self.log.operation(self.last.id) != self.last:
            raise StoreError("replaced", self.path)
        self.moved(last, cursor=None)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, up to date. All that the block appends is stored, or none of it."""
        if self.is_writing:
            yield
            return
        stored = None  # the last operation on disk, once the lock is held
        self.upgraded = opening.upgrade(self.log.file, self.progress) or self.upgraded
        try:
            with self._reporting_a_replacement(), self.log.file.transaction():
                self._read_last()
                stored = self.last
                self.is_writing = True
                yield
        except BaseException:
            if stored and self.last is not stored:
                self.moved(stored, cursor=None)  # forget what was rolled back
            raise
        finally:
            self.is_writing = False
        if self.last is not stored:  # the block has written something
            # Keep a record outside the file, to notice if a sync later puts an older copy back.
            trail.note_played(self.log, stored, self.last)
        self.cache.keep_index(self.last, self.progress)

    def lines_after(self, operation: int, most: int = -1) -> list[Operation]:
        """The operations after the one with that id, oldest first. -1 sets no limit."""
        return self.log.operations_after(operation, most)

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """Inside `writing`: a refusal takes back all that this block has appended so far."""
        before = self.last
        try:
            with self.log.file.db.atomic():
                yield
        except BaseException:
            if self.last is not before:
                self.moved(before, cursor=None)
            raise

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """Like `writing`, but nothing is stored."""
        with suppress(_Rehearsed), self.writing():
            yield
            raise _Rehearsed

    def append(self, author: CharacterId | None = None, attributes: str | None = None) -> Append:
        """A writer for the next operation's rows. Once it is closed, call `moved`."""
        return Append(self.log, self.last, author, attributes or self.attributes)

    def moved(self, operation: Operation, cursor: Cursor | None) -> None:
        """Take that operation as the last. With no cursor, the present is folded when needed."""
        self.last = operation
        self._cursor = cursor


def add_entry(
    append: Append, parent: Link, text: str, request: Request, events: Sequence[Event]
) -> Link:
    """Encode an entry, and write it after `parent`. Returns its link."""
    return append.add(
        parent=parent,
        entry=request.entry,
        text=text,
        request=REQUESTS.encode(request),
        events=map(EVENTS.encode, events),
        clock=clock_after(parent, events),
    )


def clock_after(parent: Link, events: Sequence[Event]) -> int:
    """The game time once these events have followed that link."""
    for event in reversed(events):
        if isinstance(event, TimePassed):
            return event.end
    return parent.clock
