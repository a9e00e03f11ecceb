"""Keeping a line's free text, such as a caption, when `fix` retypes it with the same command.

`past` is the state that the corrected line meets, and `read` parses a line in that state.
"""

from collections.abc import Callable
from contextlib import suppress

from replay.state import State
from tracker.engine.campaign.story import Entry
from tracker.engine.request import Request
from tracker.language.actions import Understood
from tracker.language.dispatch import read_line
from tracker.language.parse import dice_before_caption
from tracker.language.reader import Reader
from tracker.language.registry import Command
from tracker.refusal import Refusal


def with_own_words(line: str, old: Entry, past: State, read: Callable[[str], Understood]) -> str:
    """The new line, followed by the old entry's words unless it has some of its own.

    So `roll ana phy vs 1` becomes `roll ana phy vs 1: leaps the chasm`. A line that has a colon is
    left alone, so ending the line with a bare colon removes the old words.
    """
    words = own_words(old.request)
    if not words or Reader(line, past).has_colon or _words_of(line, read):
        return line
    if _command_of(line, past) is not _command_of(old.text, past):
        return line
    for written in (words, f'"{words}"', f"«{words}»"):  # in quotes, if they look like syntax
        if _words_of(f"{line}: {written}", read) == words:
            return f"{line}: {written}"
    return line


def own_words(request: Request) -> str:
    """Return the free text that ended a request's line, such as its caption; or ""."""
    if request.caption:
        return request.caption
    # A line that is aimed at something, as `treat` is at a wound, has a text only to pick it.
    if request.aimed_at:
        return ""
    terms = getattr(request, "terms", ())  # only `ask` has these: the rolls that it asks for
    if terms:
        return str(terms[0].why)  # what the roll is for
    for field in ("text", "title", "cause"):
        text: str = getattr(request, field, "")
        if text:
            return text
    return ""


def _words_of(line: str, read: Callable[[str], Understood]) -> str:
    """The free text that this line is read with; "" if it has none, or is refused."""
    with suppress(Refusal):
        request = read(line)
        if isinstance(request, Request):
            return own_words(request)
    return ""


def _command_of(line: str, state: State) -> Command | None:
    """The line's command, even if the rest of it is refused."""
    reader = Reader(dice_before_caption(line), state)
    with suppress(Refusal):
        read_line(reader)
    return reader.command
