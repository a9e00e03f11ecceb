"""Roll20's chat, pasted: it puts each face and each sign on a line of its own."""

import re
from collections.abc import Iterable, Iterator

from tracker import limits
from tracker.language.parse import takes_dice

_PIECE = re.compile(r"\s*(?:rolling\b[^(]*)?[-\s0-9()+=/?]*(:.*)?", re.IGNORECASE)
_ROLLING = r"(?:rolling\b[^(]*)?"
_LEFT_OPEN = re.compile(rf"[=/]\s*{_ROLLING}(?:\([\s0-9+]*\)[\s+]*)*(?:\([\s0-9+]*)?$", re.I)


def awaits_dice(typed: str) -> bool:
    """Does this line stop where a paste would go on: after `=`, a sign or an open bracket?"""
    typed = typed.rstrip()
    if "=" not in typed or typed.endswith(")") or len(typed) > limits.LINE_LENGTH:
        return False
    return bool(_LEFT_OPEN.search(typed)) and (takes_dice(typed) or typed.startswith("="))


def joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line's number, and the line with any paste that it begins. Only then is more read."""
    first, held = 0, ""
    for number, line in enumerate(lines, start=1):
        piece = _PIECE.fullmatch(line) if held else None
        if piece and len(held) <= limits.LINE_LENGTH:
            held = f"{held} {line.strip()}".rstrip()
            if not piece[1]:
                continue
        if held:
            yield first, held
        first, held = number, line if not piece and awaits_dice(line) else ""
        if not (held or piece):
            yield number, line
    if held:
        yield first, held
