"""Joining up dice that are pasted from the chat of Roll20, a site for playing online.

Its chat puts each face and each sign on a line of its own. So `roll Ana phy =`, followed by the
lines `(`, `5`, `+`, `3` and `)`, is joined into the one line `roll Ana phy = ( 5 + 3 )`.
"""

import re
from collections.abc import Iterable, Iterator

from tracker import limits
from tracker.language.parse import takes_dice

_ROLLING = r"(?:rolling\b[^(]*)?"  # a paste may begin with `rolling 5d6`
# One line of a paste: only digits, signs and brackets, and perhaps a caption that the GM has added.
_PIECE = re.compile(rf"\s*{_ROLLING}[-\s0-9()+=/?]*(?P<caption>:.*)?", re.IGNORECASE)
# The end of a line whose dice are still to come.
_LEFT_OPEN = re.compile(
    rf"[=/]\s*{_ROLLING}"
    r"(?:\([\s0-9+]*\)[\s+]*)*"  # any brackets that are closed: `(5 + 3) +`
    r"(?:\([\s0-9+]*)?$",  # perhaps one that is not: `(4 +`
    re.IGNORECASE,
)


def awaits_dice(typed: str) -> bool:
    """Does this line stop where a paste would go on: after `=`, a sign or an open bracket?"""
    typed = typed.rstrip()
    if "=" not in typed or typed.endswith(")") or len(typed) > limits.LINE_LENGTH:
        return False
    return bool(_LEFT_OPEN.search(typed)) and (takes_dice(typed) or typed.startswith("="))


def joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text, with any paste that follows it joined on.

    Only a line that awaits dice is held back. Any other is yielded before the next is read, so that
    a pipe gets its answer at once.
    """
    held = ""  # a line that awaits dice, with the pieces that have come so far
    held_number = 0
    for number, line in enumerate(lines, start=1):
        if held:
            piece = _PIECE.fullmatch(line)
            if piece and len(held) <= limits.LINE_LENGTH:
                held = f"{held} {line.strip()}".rstrip()
                if not piece["caption"]:
                    continue
            # The paste is over: it has got its caption, or is too long, or this is another line.
            yield held_number, held
            held = ""
            if piece:  # it belonged to the paste, so it is no line of its own
                continue
        if awaits_dice(line):
            held = line
            held_number = number
        else:
            yield number, line
    if held:
        yield held_number, held
