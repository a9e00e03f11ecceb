"""Looking back: finding entries, and every line that was ever typed as one of them.

An entry is a numbered line of play. It may have been typed several times: `wait 1h` makes entry 3,
and `fix 3 wait 2h` types it again. Each of those lines has a status: active, replaced, dropped or
undone. An entry is "in force" if it is part of the story as it is now.

Entries are found by a query to the search index, written with `queries.py`. The index answers with
hits: entries that may fit, which the caller must still check.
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


# After this many entries have been looked up one by one, it is quicker to read the whole story.
MOST_SINGLE_LOOKUPS = 2_000


class LogLine(NamedTuple):
    """One typed line, as the entry that it made."""

    entry: Entry
    status: Status  # as of today
    link: Link  # the entry's place in one version of the story


class Journal:
    """Searches the log as it is when this is made, and gives entries in the story's order."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.cache.keep_index(campaign.last, campaign.progress, at_once=True)
        self._story = campaign.story
        self._log = campaign.log
        self._index = campaign.cache.index
        self._indexed_up_to = self._index.covered()  # the last revision that the index has
        # An operation is anything that was done to the file: a line of play, a correction or an
        # undo. Whatever is written after this one is left out.
        self._last_operation = campaign.last
        self._undone = _Undone(campaign.log, campaign.last.head)
        self._lookups = 0  # how many entries were looked up in the story

    def numbers(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[EntryId]:
        """The numbers of the entries that may fit the query, even undone or dropped ones.

        With `since`, most of those that come before that entry are left out.
        """
        # The index gives entries in the order of their typing. That is the story's order too, but
        # for the inserted ones, which are sorted apart and merged in.
        played = self._played_hits(query, newest_first, since)
        inserted = self._inserted_hits(query, newest_first)
        hits = merge(played, inserted, key=self._sort_key, reverse=newest_first)
        return (EntryId(hit.entry) for hit in hits if hit.entry <= self._last_operation.last_entry)

    def _played_hits(self, query: str, newest_first: bool, since: int) -> Iterator[IndexHit]:
        """The hits that were played at the story's end, in order, from the entry `since` on."""
        first_origin = 0
        if since:
            # If `since` was inserted, this is the origin of the played entry that it comes after.
            first_origin, *_inserts = self._sort_key_of_entry(since)
        hits = self._index.hits(query, self._indexed_up_to, newest_first, since=first_origin)
        return (hit for hit in hits if hit.follows is None)

    def _inserted_hits(self, query: str, newest_first: bool) -> list[IndexHit]:
        """The hits that `insert` made, in order. Each one `follows` the entry it went after."""
        hits = self._index.hits(all_of(query, INSERTED), self._indexed_up_to, newest_first=False)
        inserted = [hit for hit in hits if hit.follows is not None]  # the index may give too many
        return sorted(inserted, key=self._sort_key, reverse=newest_first)

    def merged(self, *runs: Iterable[EntryId], newest_first: bool) -> Iterator[EntryId]:
        """Merge several lists of entries, each in the story's order, into one with no repeats."""
        every = merge(*runs, key=self._sort_key_of_entry, reverse=newest_first)
        return (number for number, _again in groupby(every))

    def _sort_key_of_entry(self, number: int) -> tuple[int, ...]:
        return self._sort_key(self._index.hit_of(number))

    def _sort_key(self, hit: IndexHit) -> tuple[int, ...]:
        """A key that sorts entries in the story's order.

        A hit's `origin` is the id of the entry's first version, and so says when it was typed.

        An entry that was simply played sorts by when it was typed: with origin 12, its key is
        `(12,)`. One that was inserted after it, with origin 40, has `(12, -40)`, and so sorts
        between `(12,)` and `(13,)`. A later insert at the same spot goes in front of that one,
        which is why the origin is negated: `(12, -41)` sorts before `(12, -40)`.
        """
        inserts: tuple[int, ...] = ()
        while hit.follows is not None:
            inserts = (-hit.origin, *inserts)
            hit = self._index.hit_of(hit.follows)
        return hit.origin, *inserts

    def links(self, query: str, newest_first: bool = False, since: int = 0) -> Iterator[Link]:
        """The links of the entries that may fit, and are in force."""
        found = map(self._link_in_force, self.numbers(query, newest_first, since))
        return (link for link in found if link is not None)

    def lines(self, numbers: Iterable[EntryId], newest_first: bool = False) -> Iterator[LogLine]:
        """Each line that was ever typed as one of these entries, with its status."""
        for number in numbers:
            typed = self._typed_as(number)
            if newest_first:
                typed.reverse()
            for status, link in typed:
                yield LogLine(self._story.entry(link), status, link)

    def _typed_as(self, number: EntryId) -> list[tuple[Status, Link]]:
        """The status and link of each line that was typed as that entry, oldest first."""
        last_id = self._last_operation.id
        typings = [each for each in self._log.typed_as(number) if each.operation <= last_id]
        in_force = self._link_in_force(number)
        if in_force and len(typings) == 1:
            return [("active", in_force)]  # the common case, which needs no look at the undos
        are_live = [self._undone.is_live(typing.operation) for typing in typings]
        each_status = statuses(are_live, in_story=in_force is not None)
        typed: list[tuple[Status, Link]] = []
        for status, typing in zip(each_status, typings, strict=True):
            # A correction further back may have changed an active line's events since it was typed.
            # So it gets today's link, and any other line the link that it first had.
            link = in_force if in_force and status == "active" else typing.link
            typed.append((status, link))
        return typed

    def is_in_force(self, number: EntryId) -> bool:
        return self._link_in_force(number) is not None

    def _link_in_force(self, number: EntryId) -> Link | None:
        """The entry's link in the present story, if it has one."""
        self._lookups += 1
        if self._lookups < MOST_SINGLE_LOOKUPS:
            return self._log.find(self._story.tip, number)
        link_id = self._links_of_the_whole_story.get(number)
        return None if link_id is None else self._log.link(link_id)

    @cached_property
    def _links_of_the_whole_story(self) -> dict[EntryId, LinkId]:
        return {link.entry: link.id for link in self._story.links(1)}


class _Undone:
    """Says which operations were undone. The log is read back only as far as is needed.

    An operation usually goes on from the one just before it. Say that 4 and 5 are lines of play, 6
    is `undo 2`, and 7 is a new line. Then 7 goes on from 3. That is a jump from 7 to 3, and the run
    of operations that it jumps over, 4 to 6, is undone. A `restore` makes a jump too.
    """

    def __init__(self, log: Log, head: int) -> None:
        self._log = log
        self._head = head  # the operation that made the story as it is now. An undo moves it back
        self._read_back_to = head  # every jump from a later operation has been read
        self._landed_on = head  # the target of the earliest jump so far that was not itself undone
        self._runs: list[range] = []  # of undone operations, the latest first

    def is_live(self, operation: int) -> bool:
        """False if the operation with that id was undone."""
        if operation > self._head:
            return False
        if operation < self._read_back_to:
            self._read_back(operation)
        # Only the latest run that starts at or before the operation can hold it: of the runs 20-25,
        # 10-12 and 4-6, that is 10-12 for operation 15. Their keys are then False, True and True,
        # and the binary search finds the first True.
        index = bisect_left(self._runs, True, key=lambda run: run.start <= operation)
        has_such_a_run = index < len(self._runs)
        return not (has_such_a_run and operation in self._runs[index])

    def _read_back(self, operation: int) -> None:
        """Read the jumps back to that operation, and note the run that each one undoes.

        A jump from 12 to 2 undoes 3 to 11. An earlier jump from 7 to 3 lies within that run, and so
        is passed over.
        """
        jumps = self._log.jumps(after=operation, upto=self._read_back_to)
        for start, target in sorted(jumps.items(), reverse=True):
            was_itself_undone = start > self._landed_on  # a later jump went over it
            if not was_itself_undone:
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
    """An operation's line: `#3 wait 1h` for a line of play, and plain `undo` or `drop 3`."""
    return f"#{operation.entry} {operation.line}" if operation.kind == "play" else operation.line
