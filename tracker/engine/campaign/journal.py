"""Looking back: finding entries, and every line that was ever typed as one of them.

An entry is in force if it is part of the present story. One entry may have been typed several
times, since each `fix` types it again. Each of those lines has a status: active, replaced, dropped
or undone. Queries are written with `queries.py`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from events.ids import CharacterId, EntryId
from replay.statuses import Status, statuses
from store.log import Log
from store.rows import Link, LinkId, Operation
from store.search import IndexHit
from store.search_terms import EVERY_ENTRY, INSERTED, all_of
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry

Logged = Operation  # the same type, for the layers that may not import the store


MANY = 2_000  # entries looked for, after which it is quicker to read the whole story's links


class LogLine(NamedTuple):
    """One typed line: the entry that it made, its status today, and its place in a story."""

    entry: Entry
    status: Status
    link: Link


class Journal:
    """Finds entries through the index, in the story's order or against it."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.cache.keep_index(campaign.last, campaign.progress, at_once=True)
        self._story = campaign.story
        self._log = campaign.log
        self._index = campaign.cache.index
        self._covered = self._index.covered()  # the last revision that the index has
        self._last = campaign.last  # whatever is written after this is left out
        self._undone = _Undone(campaign.log, campaign.last.head)
        self._looked_for = 0  # how many entries were looked up in the story

    def numbers(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[EntryId]:
        """The entries that may fit, in force or not; with `since`, from about that entry on."""
        first_origin = 0
        if since:
            first_origin = self._place_of_entry(since)[0]
        # The index gives entries in the order of their typing. That is the story's order too, but
        # for the inserted ones, which are sorted apart and merged in.
        found = self._index.hits(query, self._covered, newest_first, since=first_origin)
        played = (hit for hit in found if hit.follows is None)
        found = self._index.hits(all_of(query, INSERTED), self._covered, newest_first=False)
        inserted = [hit for hit in found if hit.follows is not None]
        inserted.sort(key=self._place, reverse=newest_first)
        hits = merge(played, inserted, key=self._place, reverse=newest_first)
        return (EntryId(hit.entry) for hit in hits if hit.entry <= self._last.last_entry)

    def merged(self, *runs: Iterable[EntryId], newest_first: bool) -> Iterator[EntryId]:
        """Runs of entries that are each in order, as one, with no entry twice."""
        every = merge(*runs, key=self._place_of_entry, reverse=newest_first)
        return (number for number, _again in groupby(every))

    def _place_of_entry(self, number: int) -> tuple[int, ...]:
        return self._place(self._index.hit_of(number))

    def _place(self, hit: IndexHit) -> tuple[int, ...]:
        """A key that sorts entries in the story's order.

        A played entry's key is `(origin,)`, the id of its first revision. An inserted one adds its
        own origin to the key of the entry that it follows: `(12, -40)`. That is negative because,
        of two inserts after one entry, the later comes first.
        """
        inserts: tuple[int, ...] = ()
        while hit.follows is not None:
            inserts = (-hit.origin, *inserts)
            hit = self._index.hit_of(hit.follows)
        return hit.origin, *inserts

    def links(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[Link]:
        """The links of the entries that may fit, and are in force."""
        return filter(None, map(self._in_force, self.numbers(query, newest_first, since)))

    def lines(self, numbers: Iterable[EntryId], newest_first: bool = False) -> Iterator[LogLine]:
        """Each line that was typed as one of those entries. An active one has today's events."""
        for number in numbers:
            typed = self._typed_as(number)
            if newest_first:
                typed.reverse()
            for status, link in typed:
                yield LogLine(self._story.entry(link), status, link)

    def _typed_as(self, number: EntryId) -> list[tuple[Status, Link]]:
        """The status and link of each line that was typed as that entry, oldest first."""
        typings = [each for each in self._log.typed_as(number) if each.operation <= self._last.id]
        in_force = self._in_force(number)
        if in_force and len(typings) == 1:
            return [("active", in_force)]  # the common case, which needs no look at the undos
        are_live = [self._undone.is_live(typing.operation) for typing in typings]
        each_status = statuses(are_live, in_story=in_force is not None)
        typed: list[tuple[Status, Link]] = []
        for status, typing in zip(each_status, typings, strict=True):
            link = in_force if in_force and status == "active" else typing.link
            typed.append((status, link))
        return typed

    def is_in_force(self, number: EntryId) -> bool:
        return self._in_force(number) is not None

    def _in_force(self, number: EntryId) -> Link | None:
        """The entry's link in the present story, if it has one."""
        self._looked_for += 1
        if self._looked_for < MANY:
            return self._log.find(self._story.tip, number)
        return self._log.link(self._link_ids[number]) if number in self._link_ids else None

    @cached_property
    def _link_ids(self) -> dict[EntryId, LinkId]:
        return {link.entry: link.id for link in self._story.links(1)}


class _Undone:
    """Which operations were undone. The log is read back only as far as is needed.

    Each operation builds on the one before, unless an undo or a restore came between. It then
    builds on an earlier one, and all the operations that it jumps over are undone.
    """

    def __init__(self, log: Log, head: int) -> None:
        self._log = log
        self._head = head
        self._read_back_to = head
        self._landed_on = head  # where the earliest jump that is in force leads
        self._runs: list[range] = []  # of undone operations, the latest first

    def is_live(self, operation: int) -> bool:
        """False if the operation with that id was undone."""
        if operation > self._head:
            return False
        if operation < self._read_back_to:
            self._read_back(operation)
        # Find the latest run that starts at or before it. Negated, the starts are in rising order.
        nearest = bisect_left(self._runs, -operation, key=lambda run: -run.start)
        return nearest == len(self._runs) or operation not in self._runs[nearest]

    def _read_back(self, operation: int) -> None:
        jumps = self._log.jumps(after=operation, upto=self._read_back_to)
        for start, target in sorted(jumps.items(), reverse=True):
            if start <= self._landed_on:  # or else this jump was itself undone
                self._runs.append(range(target + 1, start))
                self._landed_on = target
        self._read_back_to = operation


def journal(campaign: Campaign) -> Iterator[LogLine]:
    """Every line that was ever typed as an entry, in the story's order."""
    whole = Journal(campaign)
    return whole.lines(whole.numbers(EVERY_ENTRY))


def author_of(campaign: Campaign, number: EntryId) -> CharacterId | None:
    """The character whose player made an entry; None for the GM."""
    log = campaign.log
    return log.operation(log.first_operation_of(number)).author


def as_typed(operation: Operation) -> str:
    """An operation's line, after its entry number if it took one."""
    return f"#{operation.entry} {operation.line}" if operation.kind == "play" else operation.line
