"""The time between `end` and the next session, when the GM writes what the players must not see."""

from replay.state import State
from tracker.rules import requests as r

_FOLLOWS_ITS_CAUSE = (r.Treat, r.Cure, r.Stabilise, r.Effort)
_ONLY_WORDS = (r.Note, r.ThrowDice, r.Remind, r.MakeGroup, r.Narrate, r.Consequence)


def resumes_play(state: State, request: r.Request) -> bool:
    """A session, a scene, or a roll in the open."""
    if not isinstance(request, r.Roll):
        return isinstance(request, (r.StartSession, r.StartScene))
    if request.secret or request.revealed or request.kind == "endure":
        return False
    sides = [state.characters.get(approach.who) for approach in request.approaches]
    return any(side and side.player for side in sides) or not any(s and s.secret for s in sides)


def is_preparation(state: State, request: r.Request) -> bool:
    """Between sessions, every line that can be secret is, unless it changes a player character."""
    if request.revealed:
        return False
    if isinstance(request, _ONLY_WORDS):
        return True
    if isinstance(request, r.Create):
        return not request.player
    about = [state.characters[who] for who in r.about(request) if who in state.characters]
    if not about or any(character.player for character in about):
        return False
    if isinstance(request, (*_FOLLOWS_ITS_CAUSE, r.Roll)):
        return any(character.secret for character in about)
    return True
