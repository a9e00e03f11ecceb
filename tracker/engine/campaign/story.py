"""The story: the entries that count now, in order, and the state after any of them.

An entry has a number, which never changes. A revision is one version of its text and request. A
link puts a revision at one place in one version of the story, and that link's position is its
depth. A moment is the state there, for the GM and the players. An operation is anything that was
done to the file: a line of play, a correction or an undo.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import attrs
from attrs import frozen

from events.base import EVENTS, Event
from events.cast import CharacterCreated
from events.codec import Row
from events.ids import EntryId, Id, creating_entry
from replay.state import State
from store.audit import Progress
from store.log import Log
from store.rows import Link, Revision
from tracker.engine.campaign.cache import Cache
from tracker.engine.campaign.cursor import Cursor, events_of
from tracker.engine.campaign.moment import Moment
from tracker.engine.request import REQUESTS, Request
from tracker.engine.secrecy.lines import is_secret
from tracker.i18n import _
from tracker.refusal import Refusal

__all__ = ["Entry", "Link", "Story"]


@frozen
class Entry:
    """One line of play: as it was typed, as it was understood, and what happened."""

    text: str
    request: Request
    events: list[Event]
    clock: int  # game time once it is played

    @property
    def number(self) -> EntryId:
        return self.request.entry

    @property
    def secret(self) -> bool:
        return is_secret(self.request, self.events)


def _no_such_entry(number: EntryId) -> Refusal:
    return Refusal(_("There is no entry #{n}.", n=number), _("`log` shows the numbers."))


def _entry(link: Link, row: Revision, events: Iterable[Row]) -> Entry:
    """Decode an entry from its stored rows."""
    [request] = REQUESTS.decode([(row.type, row.version, row.request)])
    if request.entry != link.entry:  # in files of format 1, a request did not hold its number
        request = attrs.evolve(request, entry=link.entry)
    return Entry(row.text, request, EVENTS.decode(events), link.clock)


@frozen
class Story:
    """One version of the story. It never changes: a new line makes a new Story.

    A place in it is a depth: 0 is the campaign's creation, and `length` its latest entry.
    """

    log: Log
    cache: Cache
    tip: Link  # its last link
    progress: Progress

    @property
    def length(self) -> int:
        return self.tip.depth

    @property
    def identity(self) -> str:
        """The checksum of the campaign's creation, which its backups share."""
        return self.log.operation(1).checksum

    def depth_of(self, number: EntryId) -> int:
        """The position of an entry in this story. It refuses one that is not in it."""
        if link := self.log.find(self.tip, number):
            return link.depth
        if not self.log.links_of(number):
            raise _no_such_entry(number)
        raise Refusal(
            _("Entry #{n} was undone or dropped.", n=number),
            _("`restore {n}` brings back the story as it stood then.", n=number),
        )

    def link_of(self, number: EntryId) -> Link:
        """Where an entry stands or, if it was undone or dropped, where it stood when typed."""
        if link := self.log.find(self.tip, number):
            return link
        if every_link := self.log.links_of(number):
            return every_link[0]
        raise _no_such_entry(number)

    def up_to(self, link: Link) -> "Story":
        """The version of the story that ends at that link, on whichever branch."""
        return Story(self.log, self.cache, link, self.progress)

    @property
    def end(self) -> Moment:
        return self.moment(self.length)

    def cursor(self, depth: int) -> Cursor:
        return Cursor.at(self.log, self.cache, self.log.ancestor(self.tip, depth), self.progress)

    def moment(self, depth: int) -> Moment:
        """The moment just after the entry at that depth."""
        return self.cursor(depth).moment

    def links(self, first: int, last: int | None = None) -> Iterator[Link]:
        """The links from depth `first` to depth `last` inclusive, or to the end."""
        return self.log.path(self._link_at(last), first)

    def _link_at(self, depth: int | None) -> Link:
        """The link at that depth; for None, the last one."""
        return self.tip if depth is None else self.log.ancestor(self.tip, depth)

    def entries(self, first: int, last: int | None = None) -> Iterator[Entry]:
        """The entries from depth `first` to depth `last` inclusive, or to the end."""
        batches = self.log.path_in_parts(self._link_at(last), first)
        return chain.from_iterable(self.entries_of(links) for links in batches)

    def entries_of(self, links: Sequence[Link]) -> Iterator[Entry]:
        """The entry of each link. They are read together, and decoded one at a time."""
        rows = zip(links, self.log.revisions_of(links), self.log.with_events(links), strict=True)
        return (_entry(link, revision, events) for link, revision, events in rows)

    def happenings(
        self, first: int, last: int | None = None
    ) -> Iterator[tuple[EntryId, list[Event]]]:
        """Like `entries`, but only each one's number and events, which is quicker."""
        for links in self.log.path_in_parts(self._link_at(last), first):
            for link, rows in zip(links, self.log.with_events(links), strict=True):
                yield link.entry, EVENTS.decode(rows)

    def outline(self, link: Link, kinds: Iterable[type[Event]]) -> list[Event]:
        """An entry's events of these kinds. The others are not decoded, however many they are."""
        names = [EVENTS.name_of(kind) for kind in kinds]
        return EVENTS.decode(self.log.events_of_types(link, names))

    def entry_at(self, depth: int) -> Entry:
        return self.entry(self.log.ancestor(self.tip, depth))

    def entry(self, link: Link) -> Entry:
        return _entry(link, self.log.revision(link.revision), self.log.events_of(link))

    def first_depth(self, reached: Callable[[State], bool], start: int = 0) -> int:
        """The first depth whose state passes the test `reached`, or `length + 1` if none does.

        The search is by halves, so every later state must pass too, as with "session 3 has begun".
        """

        def holds_at(depth: int) -> bool:
            return reached(self.moment(depth).state)

        # The answer is often near `start`. So take ever longer strides, then bisect the last one.
        low = start
        stride = 16
        while low + stride <= self.length and not holds_at(low + stride):
            low += stride
            stride *= 4
        high = min(low + stride, self.length + 1)
        return bisect_left(range(high), True, lo=low, key=holds_at)

    def first_operation(self, depth: int) -> int:
        """The operation that first wrote the oldest of the entries from that depth on.

        It is not always the one at that depth, which may have been inserted later.
        """
        # Links sort by their id, so the lowest is the one that was written first.
        oldest = min(self.log.links_of(link.entry)[0] for link in self.links(depth))
        return self.log.revision(oldest.revision).operation

    def name_at_creation(self, who: Id) -> str:
        """The name under which a character was made, for one who is no longer in the state."""
        entry = creating_entry(who)
        links = list(reversed(self.log.links_of(entry)))  # the latest version first
        if in_force := self.log.find(self.tip, entry):
            links.insert(0, in_force)
        for link in links:
            for event in events_of(self.log, link):
                if isinstance(event, CharacterCreated) and event.who == who:
                    return event.name
        return "?"
