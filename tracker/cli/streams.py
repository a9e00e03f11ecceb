"""The encoding of standard output and standard error."""

import codecs
import io
import sys
import unicodedata

from tracker.views.terminal import is_terminal

# For a terminal whose encoding lacks these signs.
_STAND_INS = {
    "→": "->",
    "−": "-",
    "█": "#",
    "·": ".",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
    "×": "x",
    "±": "+/-",
    "«": '"',
    "»": '"',
    "œ": "oe",
    "–": "-",
    "─": "-",
}


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8. A terminal gets its own encoding, with stand-ins if needed."""
    codecs.register_error("stand_in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if is_terminal(stream) else "utf-8"
            stream.reconfigure(encoding=encoding, errors="stand_in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """What to write for a character that can't be encoded, and the position to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    without_accent = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    replacement = _STAND_INS.get(character) or without_accent or "?"
    return replacement, error.start + 1
