"""Making secret what a script wrote before its first `session` line, since it was preparation.

At the screen and the prompt, a new campaign begins between sessions, where most lines are secret. A
script can't begin so, as it may have no `session` line at all. So it plays in the open, and its
first `session` line corrects what came before.

An entry is a line that was played, and its request is that line as understood. A session's rank is
its position from 1, or 0 before any. It is `typed` if a `session` line opened it, rather than play
itself.
"""

from collections.abc import Container

from attrs import evolve

from events.frame import BetweenSessions, SessionEnded, SessionStarted
from events.ids import EntryId, creating_entry
from events.rolls import Rolled
from replay.state import State
from tracker.engine.campaign.story import Entry, Story
from tracker.engine.request import Request
from tracker.engine.secrecy.lines import concealable


def to_conceal(story: Story, present: State) -> dict[EntryId, Request]:
    """The entries that a `session` line would now make secret, each with its new request.

    There are none once play has plainly begun: by a `session` line, a public roll or an `end`.
    """
    if present.session.typed or present.session.rank > 1:
        return {}
    concealed: dict[EntryId, Request] = {}
    is_preparing = False
    for entry in story.entries(1):  # all that follow the campaign's creation
        if _shows_that_play_began(entry, is_preparing):
            return {}
        if isinstance(entry.events[0], BetweenSessions):  # it was typed as preparation already
            is_preparing = True
        elif not (entry.secret or entry.request.revealed):
            # Some kinds of line, such as a note or an NPC, become secret. The rest stay the same.
            request = entry.request.as_preparation(present, entry.clock)
            if _is_about_the_concealed(request, concealed, present):
                request = evolve(request, secret=True)
            if request != entry.request:
                concealed[entry.number] = request
    return concealed


def _is_about_the_concealed(
    request: Request, concealed: Container[EntryId], present: State
) -> bool:
    """Is the request only about characters who are being hidden, and can it be secret?

    `condition Mor vampire` is, once `npc Mor` is concealed. Left public, it would show Mor to the
    players.
    """
    are_hidden = [creating_entry(who) in concealed for who in request.about]
    return bool(are_hidden) and all(are_hidden) and concealable(present, request)


def _shows_that_play_began(entry: Entry, is_preparing: bool) -> bool:
    """Does the entry end a session, roll in public, or open a session after preparation?"""
    for event in entry.events:
        if isinstance(event, SessionEnded):
            return True
        if isinstance(event, Rolled) and not event.secret:
            return True
        if isinstance(event, SessionStarted) and is_preparing:
            return True
    return False


def comes_before_it(story: Story, depth: int) -> bool:
    """Is that position in the story before a first session that a `session` line opened?"""
    begins = story.first_depth(lambda state: state.session.rank > 0)
    if not depth < begins <= story.length:
        return False
    return story.moment(begins).state.session.typed
