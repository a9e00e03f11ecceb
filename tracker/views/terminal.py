"""Whether a stream is a person's terminal."""

import io
import os
from typing import IO


def is_terminal(stream: IO[str] | None) -> bool:
    """Is a person reading or typing at this stream?

    `isatty` is not enough: Windows says that its null device, NUL, is a terminal. NUL is opened
    as a plain file there, and a real console is not, which tells them apart.
    """
    if stream is None or not stream.isatty():
        return False
    buffer = getattr(stream, "buffer", None)
    is_a_plain_file = isinstance(getattr(buffer, "raw", None), io.FileIO)
    return not (os.name == "nt" and is_a_plain_file)
