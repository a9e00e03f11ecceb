"""A new version of the story, grown by a correction such as `fix 3` or `drop 3`.

An entry is a line of play: its request (the line as understood) and its events. The story is a
chain of links, one for each entry, and a link's depth is its position in the chain. The last link
is the tip. A branch shares the chain up to some depth. It then gets the corrected entry, and after
that each later entry of the old story, worked out again in the new state.

To fold events is to bring the state up to date with them, and a snapshot is a stored copy of the
state. An entry that would now be played differently is flagged, until the GM accepts it with
`keep`. A `Guard` lists what must stay secret while one entry is worked out again.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import islice

import attrs

from events.base import Event
from events.ids import EntryId
from replay.cast import stem_and_number
from replay.state import State
from store.rows import Link, OperationKind
from tracker import words
from tracker.engine import places
from tracker.engine.campaign.campaign import Campaign, add_entry, clock_after
from tracker.engine.campaign.story import Entry
from tracker.engine.campaign.walk import Walk
from tracker.engine.outcome import Played
from tracker.engine.registry import recalled, recalls
from tracker.engine.request import REQUESTS, Request
from tracker.engine.rework import as_its_release_played_it, work_out_again
from tracker.engine.secrecy.aliases import Aliases
from tracker.engine.secrecy.guard import Guard, as_first_met
from tracker.i18n import _, ngettext
from tracker.refusal import Refusal

# An entry is stranded if the correction makes it impossible. A refusal lists this many at most.
STRANDED_NAMED = 12
# The old story is carried over in stretches of this many entries.
SHORTEST_STRETCH = 64
LONGEST_STRETCH = 1_024
LONG_ENTRY = 50_000  # events, as in a journey of years


class Branch:
    """One correction under way. `add` the corrected entry, if there is one, then `finish`."""

    def __init__(
        self,
        campaign: Campaign,
        start: int,
        keeping: Set[int] = frozenset(),
        concealing: Mapping[EntryId, Request] | None = None,
    ) -> None:
        """`start` is the depth of the last link that the branch shares with the present story.

        `keeping` has the numbers of the flagged entries that the GM accepts. `concealing` has a new
        request, by entry number, for each entry that is being made secret.
        """
        self._campaign = campaign
        self._story = campaign.story  # the old one
        self.start = start
        self._keeping = keeping
        self._concealing = concealing or {}
        self._new_names: set[str] = set()  # any name that the corrected line gives a character
        self._corrected = 0  # the number of the entry that `add` was given; 0 if there is none
        self._as_it_was = Walk(campaign.story)  # gives the state that an entry met in the old story
        self.aliases = Aliases(campaign)  # checks that no secret name is given away
        self._append = campaign.append()  # writes the branch's rows to the log
        self._cursor = self._story.cursor(start)  # at the end of the branch so far

    @property
    def state(self) -> State:
        """The state at the end of the branch so far."""
        return self._cursor.moment.state

    def completed(self, request: Request, number: EntryId) -> Request:
        """A correction's own request, with its number and what it needs from the story."""
        # A place that the line makes gets the name that it had then, even if it was renamed since.
        request = places.with_their_first_names(request, self._story, self._campaign.state)
        return self._recalled(attrs.evolve(request, entry=number))

    def _recalled(self, request: Request) -> Request:
        """Complete a request that needs earlier entries, as `back` needs a dismissed sheet."""
        return recalled(self._story.up_to(self._cursor.link), self.state, request)

    def add(self, text: str, request: Request, events: list[Event]) -> Entry:
        """Append the entry that is being fixed, inserted or revealed."""
        self._corrected = request.entry
        if request.gives_name:
            stem, _number = stem_and_number(request.gives_name)
            self._new_names = {stem}
        # An NPC whom the players now meet sooner keeps the name under which they met before.
        events = as_first_met(request.entry, events, self.aliases.first_met(events))
        return self._store(text, request, events)

    def _store(self, text: str, request: Request, events: Sequence[Event]) -> Entry:
        """Write a new version of an entry at the end of the branch, and fold its events."""
        self.aliases.note(events)
        link = add_entry(self._append, self._cursor.link, text, request, events)
        self._cursor.step(link, events)
        return Entry(text, request, list(events), link.clock)

    def finish(
        self,
        kind: OperationKind,
        line: str,
        number: EntryId,
        resume: int,
        follows: int | None = None,
    ) -> None:
        """Carry the old story over from depth `resume`, and make this branch the story.

        The log records it as an operation of that `kind`, on entry `number`, typed as `line`. For
        an insert, `follows` is the entry before it. If any entry has become impossible, this
        refuses.
        """
        stranded = self._carry_over_the_rest(resume, revealing=kind == "reveal")
        if stranded:
            # One more than are named is kept, which shows that the list goes on.
            raise _would_strand(dict(islice(stranded.items(), STRANDED_NAMED + 1)))
        self.aliases.check(self._cursor.moment)
        operation = self._append.close(
            kind,
            line,
            at=self._campaign.now(),
            tip=self._cursor.link,
            entry=number,
            follows=follows,
        )
        self._campaign.moved(operation, self._cursor)

    def _carry_over_the_rest(self, resume: int, revealing: bool) -> dict[EntryId, Refusal]:
        """Add the old story's entries from depth `resume` on. Returns those that are stranded.

        Entries are worked out again until the new state equals one of the old story's snapshots.
        The branch has then rejoined the old story, and most entries need only be linked.
        """
        stranded: dict[EntryId, Refusal] = {}
        has_rejoined = False
        compare_at = resume  # the depth at which to hold the state against a snapshot next
        for links, snapshot in self._stretches(resume):
            depth = links[-1].depth
            if has_rejoined and snapshot and self._depend_on_the_state_alone(links):
                self._link_unchanged(links, snapshot)
            else:
                stranded |= self._carry_over_all(links, revealing)
                if has_rejoined or depth >= compare_at:
                    new_snapshot = self._cursor.moment.freeze()
                    has_rejoined = new_snapshot == snapshot
                    # A snapshot is slow to make if many entries are flagged, so compare less and
                    # less often: 800 entries after `resume`, the next try is 100 entries later.
                    compare_at = depth + (depth - resume) // 8
            if len(stranded) > STRANDED_NAMED:
                break
            self._story.progress(depth - self.start, self._story.length - self.start)
        return stranded

    def _stretches(self, first: int) -> Iterator[tuple[list[Link], bytes | None]]:
        """The old story from depth `first` on, cut at its snapshots.

        Each stretch comes with the snapshot at its last link, if there is one.
        """
        snapshots = self._story.cache.snapshots
        link_before = self._story.log.ancestor(self._story.tip, first - 1)
        with_a_snapshot = snapshots.links(since=link_before.id)
        stretch = []
        for link in self._story.links(first):
            stretch.append(link)
            has_snapshot = link.id in with_a_snapshot
            # A stretch ends at a snapshot if it can. With none, it ends only once it is very long.
            may_end_from = SHORTEST_STRETCH if has_snapshot else LONGEST_STRETCH
            if len(stretch) >= may_end_from or link == self._story.tip:
                snapshot = snapshots.of(link) if has_snapshot else None
                yield stretch, snapshot
                stretch = []

    def _depend_on_the_state_alone(self, links: list[Link]) -> bool:
        """Would these entries come out as they are stored, given only the same state before them?

        Not if one of them looks into the earlier story (its kind is in `recalls`), or is to be kept
        or concealed.
        """
        recalling = {REQUESTS.name_of(kind) for kind in recalls}
        rows = self._story.log.revisions_of(links)
        changing = {*self._keeping, *self._concealing}
        return not any(row.type in recalling or row.entry in changing for row in rows)

    def _link_unchanged(self, links: list[Link], snapshot: bytes) -> None:
        """Link these entries as they are, and take the old story's snapshot as the state."""
        tip = self._cursor.link
        for link in links:
            tip = self._append.relink(tip, link, link.clock)
        self._cursor.jump(tip, snapshot)

    def _carry_over_all(self, links: list[Link], revealing: bool) -> dict[EntryId, Refusal]:
        """Work each of these entries out again. Returns the stranded ones, with the reasons."""
        stranded = {}
        for link, old in zip(links, self._story.entries_of(links), strict=True):
            try:
                self._carry_over(link, old, revealing)
            except Refusal as refusal:
                stranded[link.entry] = refusal
            self._as_it_was.follow(link, old.events)
        return stranded

    def _carry_over(self, link: Link, old: Entry, revealing: bool) -> None:
        """Work one entry out again. If it comes out the same, its stored rows are shared."""
        request = self._request_now(link, old)
        events = self._events_now(link, old, request, revealing)
        if events == old.events and request == old.request:
            parent = self._cursor.link
            new_link = self._append.relink(parent, link, clock_after(parent, events))
            self._cursor.step(new_link, old.events)
        else:
            self._store(old.text, request, events)

    def _events_now(self, link: Link, old: Entry, request: Request, revealing: bool) -> list[Event]:
        """What happens at a later entry, in the corrected past."""
        played = Played(request, old.events)
        keep = old.number in self._keeping
        # The last step below works the entry out once more, to see whether a rule has changed. For
        # a long journey, three versions of its events would then be in memory at once. So a long
        # entry is checked now, while there is only the stored one.
        is_long = len(old.events) > LONG_ENTRY
        rules_are_known_unchanged = is_long and self._is_by_todays_rules(link, played)

        # Most entries come out the same, so try first without a guard, which is costly to make.
        events = work_out_again(self.state, played, Guard(), keep)
        if events == old.events:
            return events

        # The new events may tell the players something that the old ones did not.
        was = self._as_it_was.before(link)
        guard = Guard.of(played, was, self._new_names, revealing)
        if guard.bears_on(played, events):
            del events  # to free a long journey's memory first
            events = work_out_again(self.state, played, guard, keep)

        is_meant_to_change = keep or request != old.request
        if is_meant_to_change or rules_are_known_unchanged:
            return events
        # The difference may come from a rule that has changed since, and not from the correction.
        return as_its_release_played_it(played, events, was.state, guard)

    def _request_now(self, link: Link, old: Entry) -> Request:
        """What a later entry asks for, in the corrected past."""

        def as_it_was() -> State:
            return self._as_it_was.before(link).state

        request = self._concealing.get(old.number, old.request)
        # The correction may have changed the id of a place that this entry names.
        request = places.with_the_same_places(request, self.state, as_it_was, self._corrected)
        return self._recalled(request)

    def _is_by_todays_rules(self, link: Link, played: Played) -> bool:
        """Do today's rules give exactly the stored events, from the entry's old past?"""
        with suppress(Refusal):
            was = self._as_it_was.before(link).state
            return work_out_again(was, played, Guard()) == played.events
        return False


def _would_strand(stranded: dict[EntryId, Refusal]) -> Refusal:
    """The refusal of a correction: it lists the stranded entries, and gives the first's reason."""
    numbers = [f"#{number}" for number in stranded]
    if len(numbers) > STRANDED_NAMED:
        named = ", ".join(numbers) + "…"
    else:
        named = words.listing(numbers, STRANDED_NAMED)
    first_refusal = next(iter(stranded.values()))
    why = words.labelled(numbers[0], first_refusal.message)
    return Refusal(
        _("That would leave {entries} without meaning.", entries=named) + " " + why,
        ngettext("Fix or drop that entry first.", "Fix or drop those entries first.", len(numbers)),
    )
