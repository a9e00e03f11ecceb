"""Reading a user's text file."""

import math
from pathlib import Path

from tracker.i18n import _
from tracker.refusal import Refusal


def decode(data: bytes) -> str:
    """Of the readings that the library finds, UTF-8 wins.

    Its own ranking goes by how the text looks, and takes a short `moral elric −1` for Windows-1252.
    """
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    match = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise Refusal(
            _("That is not text that Veillée can read."),
            _("Save it as UTF-8, UTF-16 or Windows-1252."),
        )
    return str(match)


def read_text(path: Path, most: int) -> str:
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
