"""The state that a cue's next line will meet: the present, once its earlier lines are played.

A cue is a list of lines that the GM has prepared. So a card under a cue that adds three wolves can
offer those wolves for a fight, though they are not in the story yet.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from attrs import evolve

from events.ids import EntryId
from replay import projection
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.engine.registry import recalled
from tracker.engine.request import Request
from tracker.language.parse import parse
from tracker.language.reader import lowest_faces
from tracker.refusal import Refusal


def after_lines(campaign: Campaign, start: State, lines: Sequence[str]) -> State:
    """Return a copy of a state, in which those lines have been played as if during a session.

    One that would be refused today is passed over: what it lacks may yet come about.
    """
    state = deepcopy(start)
    state.session = evolve(state.session, ended=False)
    for number, line in enumerate(lines, start=campaign.next_entry):
        with suppress(Refusal):
            request = parse(line, state)
            if not isinstance(request, Request):
                continue
            request = evolve(request, entry=EntryId(number), force=True)
            request = recalled(campaign.story, state, request)
            _request, events = decide(state, request, lowest_faces)
            for event in events:
                projection.evolve(state, event)
    return state
