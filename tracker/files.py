"""Reading a user's text file."""

import math
from pathlib import Path

from tracker.i18n import _
from tracker.refusal import Refusal


def decode(data: bytes) -> str:
    """Return a file's bytes as text. Refuse what is not UTF-8, UTF-16 or Windows-1252.

    Of the readings that the library finds, UTF-8 wins. The library's own ranking goes by how the
    text looks, and takes a short `moral elric −1` for Windows-1252.
    """
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=math.inf,  # keep every reading, however odd its text looks
        preemptive_behaviour=False,  # ignore any encoding that the text itself names
    )
    in_utf_8 = [reading for reading in readings if reading.encoding == "utf_8"]
    best = in_utf_8[0] if in_utf_8 else readings.best()
    if best is None or "\0" in str(best):
        raise Refusal(
            _("That is not text that Veillée can read."),
            _("Save it as UTF-8, UTF-16 or Windows-1252."),
        )
    return str(best)


def read_text(path: Path, most: int) -> str:
    """Return a file's text, less any byte order mark. Refuse a file of over `most` bytes."""
    try:
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except (OSError, ValueError):
        raise Refusal(_("Could not read {path}.", path=path), _("Check the path.")) from None
    if len(data) > most:
        raise Refusal(
            _("{path} is over the limit of {n} MB.", path=path, n=most // 1_000_000),
            _("Split it into several files."),
        )
    return decode(data).removeprefix("\ufeff")
