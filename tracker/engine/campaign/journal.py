"""Every line that was ever typed into the story, with where it stands now."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from events.ids import CharacterId, EntryId
from replay.statuses import Status, statuses
from store.rows import Link, LinkId, Operation
from store.search import EVERY_ENTRY, INSERTED, IndexHit, all_of
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry

Logged = Operation  # the same type, for the layers that may not import the store


MANY = 2_000  # entries looked for, after which it is quicker to read the whole story's links


class LogLine(NamedTuple):
    entry: Entry
    status: Status
    link: Link


class Journal:
    """Finds entries through the index, in the story's order or against it."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.cache.keep_index(campaign.last, campaign.progress, at_once=True)
        self._story, self._log, self._index = campaign.story, campaign.log, campaign.cache.index
        self._covered, self._looked_for = self._index.covered(), 0
        self._last = campaign.last
        self._read_back_to = self._walk = campaign.last.head  # of the operations, for `_is_live`
        self._undone: list[range] = []  # runs of operations, the latest first

    def numbers(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[EntryId]:
        """The entries that may fit, in force or not; with `since`, from about that entry on."""
        origin = self._place(self._index.hit_of(since))[0] if since else 0
        found = self._index.hits(query, self._covered, newest_first, origin)
        played = (hit for hit in found if hit.follows is None)
        found = self._index.hits(all_of(query, INSERTED), self._covered, newest_first=False)
        inserted = (hit for hit in found if hit.follows is not None)
        placed = sorted(inserted, key=self._place, reverse=newest_first)
        hits = merge(played, placed, key=self._place, reverse=newest_first)
        return (EntryId(hit.entry) for hit in hits if hit.entry <= self._last.last_entry)

    def merged(self, *runs: Iterable[EntryId], newest_first: bool) -> Iterator[EntryId]:
        """Runs of entries that are each in order, as one, with no entry twice."""
        every = merge(*runs, key=lambda n: self._place(self._index.hit_of(n)), reverse=newest_first)
        return (number for number, _again in groupby(every))

    def _place(self, hit: IndexHit) -> tuple[int, ...]:
        """A key to sort by story order. Of two inserts after one entry, the later comes first."""
        place: tuple[int, ...] = ()
        while hit.follows is not None:
            place, hit = (-hit.origin, *place), self._index.hit_of(hit.follows)
        return hit.origin, *place

    def links(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[Link]:
        """Only those in force."""
        return filter(None, map(self._in_force, self.numbers(query, newest_first, since)))

    def lines(self, numbers: Iterable[EntryId], newest_first: bool = False) -> Iterator[LogLine]:
        """Each line that was typed as one of those entries. An active one has today's events."""
        for number in numbers:
            typed, link = self._log.typed_as(number), self._in_force(number)
            typed = [each for each in typed if each[0] <= self._last.id]
            is_plain = link and len(typed) == 1
            live = [bool(is_plain) or self._is_live(operation) for operation, _link in typed]
            told = zip(statuses(live, link is not None), typed, strict=True)
            for status, (_operation, first) in list(told)[:: -1 if newest_first else 1]:
                own = link if link and status == "active" else first
                yield LogLine(self._story.entry(own), status, own)

    def is_in_force(self, number: EntryId) -> bool:
        return self._in_force(number) is not None

    def _in_force(self, number: EntryId) -> Link | None:
        self._looked_for += 1
        if self._looked_for < MANY:
            return self._log.find(self._story.tip, number)
        return self._log.link(self._link_ids[number]) if number in self._link_ids else None

    @cached_property
    def _link_ids(self) -> dict[EntryId, LinkId]:
        return {link.entry: link.id for link in self._story.links(1)}

    def _is_live(self, operation: int) -> bool:
        """False if that operation was undone. The log is read back only as far as is needed."""
        if operation < self._read_back_to:
            jumps = self._log.jumps(operation, self._read_back_to)
            for start in sorted(jumps, reverse=True):
                if start <= self._walk:
                    self._undone.append(range(jumps[start] + 1, start))
                    self._walk = jumps[start]
            self._read_back_to = operation
        nearest = bisect_left(self._undone, -operation, key=lambda run: -run.start)
        is_undone = any(operation in run for run in self._undone[nearest : nearest + 1])
        return operation <= self._last.head and not is_undone


def journal(campaign: Campaign) -> Iterator[LogLine]:
    whole = Journal(campaign)
    return whole.lines(whole.numbers(EVERY_ENTRY))


def author_of(campaign: Campaign, number: EntryId) -> CharacterId | None:
    """The character whose player made an entry; None for the GM."""
    log = campaign.log
    return log.operation(log.revision(log.links_of(number)[0].revision).operation).author


def as_typed(operation: Operation) -> str:
    """An operation's line, after its entry number if it took one."""
    return f"#{operation.entry} {operation.line}" if operation.kind == "play" else operation.line
