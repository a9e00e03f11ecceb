"""Whether a line can be secret, and whether it is.

A line is secret if the GM typed `secret`, if it follows from another secret, or if it is
preparation: typed between two sessions, while the players are not there.

A request is a line as it was understood, and its `secrecy` says when its kind can be secret. A
follower is an NPC who travels with the party. A session's rank is 0 until the first one opens.
"""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.entry import Doubted, Forced, NothingChanged
from events.frame import BetweenSessions, SessionStarted
from replay.state import State
from tracker.engine.request import Request, Secrecy


def concealable(state: State, request: Request) -> bool:
    """Can the players be kept from this line, and still be shown true values?

    They always see the time, and their own characters' hit points and gauges, such as hunger.
    """
    if request.secrecy is Secrecy.OF_NPCS:  # it may be secret for any NPC, even a follower
        is_about_a_player = any(state.is_player(who) for who in request.about)
        return not (request.is_the_partys or is_about_a_player)
    if request.secrecy is Secrecy.OF_STRANGERS:  # only for an NPC who is not with the party
        return not any(state.is_ours(who) for who in request.about)
    return request.secrecy is not Secrecy.NEVER


def is_preparation(state: State, request: Request) -> bool:
    """Is this line secret just for being typed between sessions, as `npc` or `note` is?

    Most lines that can be secret are. One for a player character, a follower or the stock is not.
    """
    # A line is `revealed` if the GM has made it public with `reveal`.
    if request.revealed or request.secrecy is Secrecy.NEVER:
        return False
    if request.secrecy is Secrecy.WORDS:  # it changes no sheet, as a note does not
        return True
    about = [state.characters[who] for who in request.about if who in state.characters]
    if request.is_the_partys or any(character.player or character.follower for character in about):
        return False
    if request.secrecy is Secrecy.AS_ITS_CAUSE:
        # A line such as `cure` is preparation only for an NPC whom the players have not met.
        return any(character.secret for character in about)
    return True


def is_secret(request: Request, events: Sequence[Event]) -> bool:
    """Was this entry typed as a secret, or as preparation, or does it follow from a secret?"""
    marks = secret_marks(events)
    if request.secret or is_prepared(events):
        return any(marks)  # it was meant as a secret, even if the players see a part of it
    return all(marks)


def secret_marks(events: Sequence[Event]) -> list[bool]:
    """Whether each event is secret, leaving out the engine's notes of a flag or of a `force`."""
    return [event.secret for event in events if not isinstance(event, (Doubted, Forced))]


def is_prepared(events: Sequence[Event]) -> bool:
    """Are these the events of an entry that was preparation?"""
    return bool(events) and isinstance(events[0], BetweenSessions) and events[0].secret


def played_on_after_end(state: State, played: Sequence[Event]) -> bool:
    """Was this entry played after `end`, yet as part of the session that had ended?

    That happened in format 1, which had no preparation. A correction keeps such an entry public.
    """
    if not (state.session.ended and played):
        return False
    # Since format 2, an entry after `end` begins with one of these.
    return not isinstance(played[0], (BetweenSessions, SessionStarted, NothingChanged))


def preparing(state: State) -> State:
    """The state as a GM at the screen or the prompt meets it: a new campaign is between sessions.

    A script meets the state as it is, and so plays in the open from its first line.
    """
    if state.session.rank or state.session.ended:
        return state
    return attrs.evolve(state, session=attrs.evolve(state.session, ended=True))


def as_met_by(played: Sequence[Event], state: State) -> State:
    """The state for working an entry out again: `preparing`, if that is how it was first typed."""
    if played and isinstance(played[0], BetweenSessions):
        return preparing(state)
    return state
