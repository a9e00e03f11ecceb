"""The state that a cue's next line will meet: the present, once its earlier lines are played.

A cue is a list of lines that the GM has prepared. Say that its first line adds three wolves. The
form for its next line can then offer those wolves for a fight, though they are not in the story.
"""

from collections.abc import Sequence

from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.features.prep.steps import Rehearsal


def after_lines(campaign: Campaign, start: State, lines: Sequence[str]) -> State:
    """Return a copy of a state, in which those lines have been played as if during a session.

    A line that would be refused today is passed over: what it lacks may yet come about.
    """
    rehearsal = Rehearsal(campaign, start)
    for line in lines:
        rehearsal.play(line)
    return rehearsal.state
