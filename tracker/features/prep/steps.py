"""Reading a cue's lines without playing them. Each is a step, read after the earlier ones.

In `npc Wolf x3` then `fight all, Wolves`, the second step names a group that only the first makes.
A cue is the lines that the GM has prepared under one name, and a draft is a line as a command with
values for its fields.
"""

from contextlib import suppress
from copy import deepcopy
from itertools import count

from attrs import evolve, frozen

from events.ids import NO_ENTRY, EntryId, character_id
from replay import projection
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.engine.registry import recalled
from tracker.engine.request import Request
from tracker.engine.secrecy.lines import concealable
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import opened
from tracker.language.drafts.reading import read_draft
from tracker.language.parse import parse
from tracker.language.reader import lowest_faces
from tracker.refusal import Refusal, UnknownName
from tracker.voice import Voice

MOST_STAND_INS = 6  # blank NPCs that `with_stand_ins` adds for one line


@frozen
class CueStep:
    line: str
    voice: Voice  # holds the state before this step, which changes once `Rehearsal.play` is called
    draft: Draft | None  # None if it can't be read
    trouble: str = ""  # why its line would be refused, as things stand
    may_be_secret: bool = False


class Rehearsal:
    """A copy of the state, as if during a session, on which a cue's lines are tried in turn."""

    def __init__(self, campaign: Campaign, start: State) -> None:
        self._story = campaign.story
        self._entries = count(campaign.next_entry)
        # The tables may be large, and no step changes one, so they are not copied.
        self.state = deepcopy(evolve(start, tables={}))
        self.state.tables = dict(start.tables)
        self.state.session.ended = False

    def read(self, line: str) -> CueStep:
        """Return the step that this line is, if it comes next."""
        try:
            request = parse(line, self.state)
        except Refusal as refusal:
            voice = Voice.of(with_stand_ins(self.state, line))
            return CueStep(line, voice, _draft_of(voice, line), trouble=refusal.message)
        voice = Voice.of(self.state)
        may_be_secret = isinstance(request, Request) and concealable(self.state, request)
        return CueStep(line, voice, _draft_of(voice, line), may_be_secret=may_be_secret)

    def play(self, line: str) -> None:
        """Change the state as the line would. One that would be refused today is passed over."""
        with suppress(Refusal):
            request = parse(line, self.state)
            if not isinstance(request, Request):
                return
            request = evolve(request, entry=EntryId(next(self._entries)), force=True)
            # Add what the request needs from the past, such as a dismissed character's sheet.
            request = recalled(self._story, self.state, request)
            _request, events = decide(self.state, request, lowest_faces)
            for event in events:
                projection.evolve(self.state, event)


def step_by_itself(state: State, line: str) -> CueStep:
    """Return the step that this line is, with no regard to the steps before it."""
    voice = Voice.of(state)
    return CueStep(line, voice, _draft_of(voice, line))


def _draft_of(voice: Voice, line: str) -> Draft | None:
    """Return a line as a draft. An amount such as `1d4` stays as it is, to be rolled later."""
    with suppress(Refusal):
        understood = parse(line, voice.state)
        # Parsing has turned any `1d4` into a number, so such a line is read from its text below.
        if isinstance(understood, Request) and not understood.rolled:
            return opened(voice, understood)
    with suppress(Refusal):
        return read_draft(voice, line)
    return None


def with_stand_ins(present: State, line: str) -> State:
    """Return a copy of the state in which the line can be read, though it names unknown NPCs.

    The line is parsed again and again. Each time that it stops at an unknown name, a blank NPC of
    that name is added.
    """
    in_play = evolve(present.session, ended=False)
    state = evolve(present, characters=dict(present.characters), session=in_play)
    for rank in range(1, MOST_STAND_INS + 1):
        try:
            parse(line, state)
        except UnknownName as unknown:
            unused_id = character_id(NO_ENTRY, rank)
            stand_in = state.add_character(unused_id, unknown.name, player=False)
            stand_in.numbers["pool"] = 1  # so that it can roll
        except Refusal:
            break
        else:
            break
    return state
