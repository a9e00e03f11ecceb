"""Lines from a file or a pipe."""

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

_UNDECODED = re.compile("[\0\udc80-\udcff]")
_NOT_UTF_8 = "\0"  # stands for such a line


def read_script(path: Path) -> str:
    return read_text(path, limits.SCRIPT_BYTES)


def run_script(door: Door, script: str, screen: Screen | None) -> None:
    """All of it or none of it. Nothing on `screen` should be shown before this returns."""
    campaign, lines = door.campaign, io.StringIO(script, newline=None)
    with campaign.writing():
        for number, line in joined(line.rstrip("\n") for line in lines):
            if isinstance(answer := door.answer(line), Refused):
                refusal = answer.why
                where = N_("Line {n}: {message} None of the script was stored.")
                with speaking(refusal.language):
                    message = _(where, n=number, message=refusal.message)
                    raise Refusal(message, refusal.hint)
            if screen:
                screen.show(answer.shown)
            if door.finished:
                break
            campaign.progress(lines.tell(), len(script))


def play_piped(door: Door, stream: BinaryIO, out: Screen, errors: Screen) -> bool:
    """Each line is stored, then answered. Returns whether all were accepted."""
    accepted = True
    for _number, line in joined(_piped_lines(stream)):
        if line == _NOT_UTF_8:
            with speaking(door.language):
                errors.refuse(_not_utf_8())
        accepted &= line != _NOT_UTF_8 and isinstance(
            show(door, partial(door.answer, line), out, errors), Done
        )
        if door.finished:
            break
    return accepted


def _not_utf_8() -> Refusal:
    return Refusal(
        _("That line is not text in UTF-8, which is all that a pipe may carry."),
        _("Put the lines in a file: `veillee run` also takes UTF-16 and Windows-1252."),
    )


def _piped_lines(stream: BinaryIO) -> Iterator[str]:
    """Once a line is not UTF-8, only ASCII is trusted: some Windows-1252 reads as UTF-8 too."""
    encoding = "utf-8"
    for data in _lines(stream):
        text = data.decode(encoding, "surrogateescape")
        if _UNDECODED.search(text[: limits.LINE_LENGTH + 1]):
            encoding, text = "ascii", _NOT_UTF_8
        yield from text.rstrip("\r\n").split("\r")


def show(door: Door, answering: Callable[[], Answer], out: Screen, errors: Screen) -> Answer:
    """Get an answer and draw it, then pass on what other prompts have written."""
    with speaking(door.language):
        PROGRESS.arm()
    if isinstance(answer := answering(), Refused):
        out.show([Line(f"> {answer.line}", HEADING)] if answer.line else [])
        errors.refuse(answer.why)
    with speaking(door.language):
        out.show([*(() if isinstance(answer, Refused) else answer.shown), *door.news.tell()])
    return answer


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is far too long, only enough is kept for it to be refused."""
    most = 4 * limits.LINE_LENGTH + 8
    while data := stream.readline(most):
        yield data
        while len(data) == most and not data.endswith(b"\n"):
            data = stream.readline(most)
