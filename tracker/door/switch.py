"""The screen's Secret switch: while it is on, whatever is written is secret, or else refused.

It works by putting `secret` before each line, as the GM could have typed it.

An `Action` is any line that is not one of play, such as `status` or `fix`. A draft is a command
with its fields, and a holder is the draft of a line that holds another, as `prep ambush:` does.
"""

from contextlib import suppress

from replay.state import State
from tracker.features.past.grammar import Reveal
from tracker.features.world.rewording import Reword
from tracker.language.actions import Action, HoldsALine
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.reading import read_draft
from tracker.language.drafts.writing import inside, prefixed, prefixes_of
from tracker.language.parse import parse
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice

# Besides the commands that only look, these never write a line of play, whatever follows them.
_COMMANDS_WITH_NO_SECRET = (
    "undo",
    "redo",
    "restore",
    "drop",
    "keep",
    "screen",
    "serve",
    "invite",
    "discord",
)


def as_secret(line: str, state: State) -> str:
    """Return the line with `secret` before it, unless it only looks, or takes something back.

    `prep ambush: LINE` keeps a line in a cue, to be played later. There, `secret` goes before the
    line that is kept, since what matters is who sees that played.
    """
    holder = _draft_that_holds_a_prepared_line(line, state)
    if holder:
        held = as_secret(holder.one("line"), state)
        return inside(Voice.of(state), holder, held)
    if not line or "secret" in prefixes_of(line) or _writes_nothing(line, state):
        return line
    return prefixed(Voice.of(state), "secret", line)


def _draft_that_holds_a_prepared_line(line: str, state: State) -> Draft | None:
    """Return the line's draft if it is `prep ambush: LINE`, or a correction that holds one."""
    with suppress(Refusal):
        draft = read_draft(Voice.of(state), line)
        held = draft.one("line")
        if held and (draft.command == "prep" or _draft_that_holds_a_prepared_line(held, state)):
            return draft
    return None


def _writes_nothing(line: str, state: State) -> bool:
    """Is this a line that `secret` would mean nothing for, such as `status` or `undo`?"""
    command = Reader(line, state).command_ahead
    if command and (command.section == "looking" or command.name in _COMMANDS_WITH_NO_SECRET):
        return True
    if command and command.name == "fix" and len(line.split()) <= 2:
        return True  # `fix 3` alone only brings the entry up, to be edited
    with suppress(Refusal):
        understood = parse(line, state)
        # These three actions can put words before the players, so they do get `secret`.
        shows_words = isinstance(understood, (HoldsALine, Reveal, Reword))
        return isinstance(understood, Action) and not shows_words
    return False
