"""Whether a stream is a person's terminal."""

import io
import os
from typing import IO


def is_terminal(stream: IO[str] | None) -> bool:
    """Windows says that NUL is one. A real console is not opened as a plain file there."""
    if stream is None or not stream.isatty():
        return False
    raw = getattr(getattr(stream, "buffer", None), "raw", None)
    return not (os.name == "nt" and isinstance(raw, io.FileIO))
