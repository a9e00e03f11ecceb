"""A line, understood or completed."""

import re
from contextlib import suppress

from replay.state import State
from tracker import limits
from tracker.commands import grammar
from tracker.commands.actions import Understood
from tracker.commands.dispatch import read_line
from tracker.commands.reader import Reader
from tracker.commands.registry import BY_SPELLING, Command
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import TYPOGRAPHY, fold, starts

__all__ = ["check_length", "command_of", "completions", "grammar", "parse"]

_CLOSED = re.compile(r'(?:"[^"]*"|«[^»]*»|[^\s,=+/"«»]*[\s,=+/])*')


def parse(line: str, state: State, present: State | None = None) -> Understood:
    return read_line(Reader(line, state, present))


def check_length(line: str) -> None:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(
            _("A line has at most {n} characters.", n=limits.LINE_LENGTH),
            _("Split it into several lines."),
        )


def completions(text: str, state: State) -> tuple[int, list[str]]:
    """How many characters of `text` are the word being typed, and what that word could be."""
    closed = _CLOSED.match(text.translate(TYPOGRAPHY))
    start = closed.end() if closed and len(text) <= limits.LINE_LENGTH else 0
    reader = Reader(text[:start], state)
    with suppress(Refusal):
        read_line(reader)
    begun = text[start:].lstrip('"“« ')
    options = [option for option in dict.fromkeys(reader.expected) if starts(begun, option)]
    return len(text) - start, [_typeable(option) for option in options]


def _typeable(name: str) -> str:
    if '"' in name.translate(TYPOGRAPHY):
        return f"«{name}»"
    return f'"{name}"' if re.search(r"[\s,=+/«»]", name) else name


def command_of(line: str) -> Command | None:
    """The command of a line that was accepted, past any prefix."""
    commands = (BY_SPELLING.get(fold(word)) for word in line.split(maxsplit=3))
    return next((c for c in commands if c is None or c.name not in ("force", "secret")), None)
