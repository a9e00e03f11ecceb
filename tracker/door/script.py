"""Playing lines that come from a file or a pipe, where nobody is there to reply to a question.

A script is stored whole or not at all. A pipe's lines are stored one by one.

The door is what carries out each line. `joined` numbers the lines, and joins up dice that were
pasted over several.
"""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tracker import limits
from tracker.door.answers import Answer, Done, Refused
from tracker.door.door import Door
from tracker.files import read_text
from tracker.i18n import N_, _, speaking
from tracker.language.paste import joined
from tracker.refusal import Refusal
from tracker.views.lines import HEADING, Line
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen

# A NUL, or what "surrogateescape" puts in place of a byte that could not be decoded.
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_NOT_UTF_8 = "\0"  # stands in for a whole line in which `_UNDECODED` finds anything
# UTF-8 takes up to four bytes for a character, so a line of this many is sure to be too long.
_MOST_BYTES = 4 * limits.LINE_LENGTH + 8


def read_script(path: Path) -> str:
    return read_text(path, limits.SCRIPT_BYTES)


def run_script(door: Door, script: str, screen: Screen | None) -> None:
    """Play a script's lines in one transaction. If one is refused, none is stored.

    The answers go to `screen`, which should therefore hold them back until this returns.
    """
    campaign = door.campaign
    stream = io.StringIO(script, newline=None)
    with campaign.writing():
        for number, line in joined(line.rstrip("\n") for line in stream):
            answer = door.answer(line)
            if isinstance(answer, Refused):
                raise _with_line_number(answer.why, number)
            if screen:
                screen.show(answer.shown)
            if door.finished:  # the line was `quit`
                break
            campaign.progress(stream.tell(), len(script))


def _with_line_number(refusal: Refusal, number: int) -> Refusal:
    """Return the refusal of a whole script, from that of one of its lines."""
    where = N_("Line {n}: {message} None of the script was stored.")
    with speaking(refusal.language):
        return Refusal(_(where, n=number, message=refusal.message), refusal.hint)


def play_piped(door: Door, stream: BinaryIO, out: Screen, errors: Screen) -> bool:
    """Store and answer each line, even after a refusal. Return whether all were accepted."""
    all_accepted = True
    for _number, line in joined(_piped_lines(stream)):
        if line == _NOT_UTF_8:
            with speaking(door.language):
                errors.refuse(_not_utf_8())
            all_accepted = False
        else:
            answer = show(door, partial(door.answer, line), out, errors)
            if not isinstance(answer, Done):
                all_accepted = False
        if door.finished:
            break
    return all_accepted


def _not_utf_8() -> Refusal:
    return Refusal(
        _("That line is not text in UTF-8, which is all that a pipe may carry."),
        _("Put the lines in a file: `veillee run` also takes UTF-16 and Windows-1252."),
    )


def _piped_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield a pipe's lines as text, with `_NOT_UTF_8` in place of any that can't be decoded.

    After such a line, only ASCII is trusted, since some Windows-1252 reads as UTF-8 too.
    """
    encoding = "utf-8"
    for data in _raw_lines(stream):
        text = data.decode(encoding, "surrogateescape")
        # Look only at the start: a line that is too long may have been cut inside a character.
        if _UNDECODED.search(text[: limits.LINE_LENGTH + 1]):
            encoding = "ascii"
            text = _NOT_UTF_8
        yield from text.rstrip("\r\n").split("\r")


def show(door: Door, answering: Callable[[], Answer], out: Screen, errors: Screen) -> Answer:
    """Get an answer and print it, then any news, such as lines that another prompt has played."""
    with speaking(door.language):
        PROGRESS.arm()  # a progress bar appears if the answer is slow
    answer = answering()
    if isinstance(answer, Refused):
        out.show([Line(f"> {answer.line}", HEADING)] if answer.line else [])
        errors.refuse(answer.why)
        shown = []
    else:
        shown = answer.shown
    with speaking(door.language):
        out.show([*shown, *door.news.tell()])
    return answer


def _raw_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield a stream's lines. Of one that is far too long, keep only enough to have it refused."""
    while data := stream.readline(_MOST_BYTES):
        yield data
        while len(data) == _MOST_BYTES and not data.endswith(b"\n"):  # skip the rest of it
            data = stream.readline(_MOST_BYTES)
