"""Doing each operation of a damaged log again, in the new campaign.

A trace is what is left of one operation: a line of play, a correction or an undo. It is sound if
its checksum holds.

An entry is a numbered line of play, and its depth is its position in the story.
"""

import re

import attrs

from events.base import Event
from events.ids import CharacterId, EntryId
from replay.state import State
from tracker.engine import corrections, first_session, play, undo
from tracker.engine.campaign.campaign import Campaign, real_time
from tracker.engine.campaign.remains import Trace
from tracker.engine.decide import decide
from tracker.engine.outcome import Played
from tracker.engine.registry import recalled
from tracker.engine.request import Request
from tracker.engine.rework import work_out_again
from tracker.engine.secrecy.guard import Guard
from tracker.engine.secrecy.lines import as_met_by
from tracker.refusal import Refusal
from tracker.salvage.account import Loss, Salvage
from tracker.salvage.reading import agreed, dice_lost, events_in, recorded_dice, tool_throws
from tracker.text import clean


class Replayer:
    """Follows traces one by one, and notes in the report what was mended and what is lost."""

    def __init__(self, campaign: Campaign, report: Salvage) -> None:
        self.campaign = campaign
        self._report = report
        # The operations up to this one were copied whole, and so have kept their ids.
        self._copied = campaign.last.id
        # By a later operation's id in the damaged file: the new campaign's head once it was redone.
        # The head is the operation that made the story as it is, and is what an undo goes back to.
        self._heads: dict[int, int] = {}
        # For each lost entry, the one that it came after: {5: 4, 6: 4} if 5 and 6 are lost.
        self.lost_after: dict[EntryId, EntryId] = {}

    def follow(self, trace: Trace) -> None:
        """Do one operation again, at the time that it had. If it is refused, it is lost."""
        campaign = self.campaign
        campaign.now = lambda: clean(trace.at or real_time())
        try:
            with campaign.tentatively():
                self._do_again(trace)
        except Refusal as refusal:
            self._note_the_loss(trace, why=refusal.message)
        else:
            if not trace.sound and trace.kind in ("play", "insert", "fix"):
                self._report.mended.append(trace.entry)
        self._heads[trace.id] = campaign.last.head

    def _note_the_loss(self, trace: Trace, why: str) -> None:
        """Report a lost line. For an entry, remember its place: a later line may refer to it."""
        line = clean(trace.line or trace.text or "")
        is_entry = trace.kind in ("play", "insert")
        self._report.lost.append(Loss(trace.entry if is_entry else None, line, why))
        if trace.kind == "insert":
            self.lost_after[trace.entry] = EntryId(trace.follows)  # what it was inserted after
        elif trace.kind == "play":
            self.lost_after[trace.entry] = self.campaign.story.tip.entry

    def _do_again(self, trace: Trace) -> None:
        """Do what the trace says, by its kind.

        Nothing is done for a `keep` whose entry is no longer flagged, for a line of play that the
        copy already has, or for a kind that changes nothing.
        """
        campaign = self.campaign
        number = trace.entry
        line = clean(trace.line or f"{trace.kind} {number or ''}")
        if trace.kind in ("undo", "redo", "restore"):
            # For these kinds, `follows` is the operation that the story went back to.
            undo.return_to(campaign, trace.kind, line, head=self._head_after(trace.follows))
        elif trace.kind == "drop":
            self._drop(line, number)
        elif trace.kind == "keep" and number in campaign.state.flagged:
            corrections.keep(campaign, line, number, _last_of_run(line, number))
        elif trace.kind == "reveal":
            corrections.reveal(campaign, line, number)
        elif trace.kind == "conceal":
            requests = first_session.to_conceal(campaign.story, campaign.state)
            corrections.conceal(campaign, line, requests)
        elif trace.kind == "play" and not campaign.log.links_of(number):
            self._play(trace)
        elif trace.kind in ("fix", "insert"):
            self._correct(trace)

    def _head_after(self, operation: int) -> int:
        """Given an operation's id in the damaged file, return the head that it left in the copy.

        For an operation that is unknown, that is the present head, so going back to it changes
        nothing.
        """
        if operation in self._heads:
            return self._heads[operation]
        if 0 < operation <= self._copied:
            return operation
        return self.campaign.last.head

    def _play(self, trace: Trace) -> None:
        campaign = self.campaign
        text, request = agreed(trace, campaign.state)  # the reading that its remains agree on
        # Add what the request needs from the past, such as a dismissed character's sheet.
        request = recalled(campaign.story, campaign.state, request)
        rows = campaign.append(trace.author)
        play.append(campaign, text, request, self._events(trace, request), rows)

    def _drop(self, line: str, first: EntryId) -> None:
        """Drop a run of entries again. Either end of it may be an entry that is lost anyway.

        If 4 and 9 are lost, `drop 4-9` drops 5 to 8.
        """
        story = self.campaign.story
        start = story.depth_of(self._nearest_surviving(first))
        if first in self.lost_after:
            start += 1  # that depth is of the entry before the lost one, which stays
        end = story.depth_of(self._nearest_surviving(_last_of_run(line, first)))
        if start <= end:
            corrections.drop(
                self.campaign,
                line,
                first=story.entry_at(start).number,
                last=story.entry_at(end).number,
            )

    def _events(self, trace: Trace, request: Request) -> list[Event]:
        """The events of a line of play, in the new campaign.

        A sound entry is worked out again, as after any correction. A damaged one is decided anew,
        and its events are trusted for their dice alone.
        """
        state = self.campaign.state
        events = events_in(trace)
        if trace.sound:
            played = Played(request, events)
            # A guard keeps secret whatever the entry's stored events kept secret.
            guard = Guard.of(played, self.campaign.cursor.moment, new_names=set(), revealing=False)
            guard = attrs.evolve(guard, hidden=_npcs_hidden_in(events, state))
            return work_out_again(state, played, guard)
        state = as_met_by(events, state)  # between sessions, if the line was first typed so
        _request, decided = decide(state, request, recorded_dice(events))
        # If Veillée's own dice now come out otherwise, their stored faces or total are damaged.
        if tool_throws(decided) != tool_throws(events):
            raise dice_lost()
        return decided

    def _correct(self, trace: Trace) -> None:
        """Do a `fix` or an `insert` again. The fix of a lost entry is inserted where that stood."""
        campaign = self.campaign
        story = campaign.story
        number = trace.entry
        is_lost = number in self.lost_after
        must_insert = trace.kind == "insert" or is_lost
        # The entry that the line names: 3, both in `insert 3 wait 1h` and in `fix 3 wait 1h`.
        named = EntryId(trace.follows) if trace.kind == "insert" else number
        after = self._nearest_surviving(named)
        # The line is read in the state that comes just before its place in the story.
        depth_before = story.depth_of(after) if must_insert else story.depth_of(number) - 1
        reading = agreed(trace, story.moment(max(0, depth_before)).state)
        line = clean(trace.line or f"{trace.kind} {after} {reading.text}")
        dice = recorded_dice(events_in(trace))

        def understand(state: State) -> tuple[str, Request]:
            """Stand in for the parser: the line has been read already."""
            return reading

        if must_insert:
            corrections.insert(campaign, line, after, understand, dice, number=number)
            self.lost_after.pop(number, None)
        else:
            corrections.fix(campaign, line, number, understand, dice)

    def _nearest_surviving(self, entry: EntryId) -> EntryId:
        """That entry or, if it is lost, the nearest one before it."""
        while entry in self.lost_after:
            entry = self.lost_after[entry]
        return entry


def _npcs_hidden_in(events: list[Event], state: State) -> set[CharacterId]:
    """The NPCs whom only the secret ones of these events are about."""
    in_secret = {who for event in events if event.secret for who in event.about}
    in_public = {who for event in events if not event.secret for who in event.about}
    players = {character.id for character in state.players}
    return in_secret - in_public - players


def _last_of_run(line: str, first: EntryId) -> EntryId:
    """The last entry that a line names: 9 for `drop 4-9`, and `first` for `drop 4`."""
    numbers = re.findall("[0-9]{1,12}", line)
    return EntryId(int(numbers[1])) if len(numbers) == 2 else first
