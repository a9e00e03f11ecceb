"""Reading a cue's lines without playing them. Each is a step, and meets what earlier ones did.

In `npc Wolf x3` then `fight all, Wolves`, the second step names a group that only the first makes.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy

from attrs import evolve, frozen

from events.ids import EntryId, character_id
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

MOST_STAND_INS = 6  # in one line


@frozen
class Step:
    line: str
    voice: Voice  # with the state that it meets. It is good only until the next step is read
    draft: Draft | None  # None if it can't be read
    trouble: str = ""  # why its line would be refused, as things stand
    may_be_secret: bool = False


def steps_of(campaign: Campaign, start: State, lines: Iterable[str]) -> Iterator[Step]:
    """Read each line in turn, on a copy of the state, and as if during a session."""
    state = _copy_in_session(start)
    for entry, line in enumerate(lines, start=campaign.next_entry):
        yield _read(state, line)
        _rehearse(campaign, state, line, EntryId(entry))


def _read(state: State, line: str) -> Step:
    try:
        request = parse(line, state)
    except Refusal as refusal:
        voice = Voice.of(with_stand_ins(state, line))
        return Step(line, voice, _draft_of(voice, line), trouble=refusal.message)
    voice = Voice.of(state)
    may_be_secret = isinstance(request, Request) and concealable(state, request)
    return Step(line, voice, _draft_of(voice, line), may_be_secret=may_be_secret)


def _copy_in_session(present: State) -> State:
    """The tables may be large, and no step changes one, so they are not copied."""
    state = deepcopy(evolve(present, tables={}))
    state.tables = dict(present.tables)
    state.session.ended = False
    return state


def _rehearse(campaign: Campaign, state: State, line: str, entry: EntryId) -> None:
    """Change the state as the line would. One that would be refused today is passed over."""
    with suppress(Refusal):
        request = parse(line, state)
        if not isinstance(request, Request):
            return
        request = recalled(campaign.story, state, evolve(request, entry=entry, force=True))
        _request, events = decide(state, request, lowest_faces)
        for event in events:
            projection.evolve(state, event)


def _draft_of(voice: Voice, line: str) -> Draft | None:
    """Return a line as a draft. An amount such as `1d4` stays as it is, to be rolled later."""
    with suppress(Refusal):
        understood = parse(line, voice.state)
        if isinstance(understood, Request) and not understood.rolled:
            return opened(voice, understood)
    with suppress(Refusal):
        return read_draft(voice, line)
    return None


def with_stand_ins(present: State, line: str) -> State:
    """Return a copy of the state, in session, with an NPC for each name that the line lacks."""
    in_play = evolve(present.session, ended=False)
    state = evolve(present, characters=dict(present.characters), session=in_play)
    for rank in range(1, MOST_STAND_INS + 1):
        try:
            parse(line, state)
        except UnknownName as unknown:
            stand_in = state.add_character(character_id(0, rank), unknown.name, player=False)
            stand_in.numbers["pool"] = 1  # so that it can roll
        except Refusal:
            break
        else:
            break
    return state
