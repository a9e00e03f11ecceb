"""Writing a file under a temporary name, so that a half-written one never has the real name."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from store.errors import StoreError, diagnosed

# The name of a file that is being written, or of its journal: .veillee-0123456789abcdef.partial
_UNFINISHED = re.compile(r"\.veillee-[0-9a-f]{16}\.partial(-journal)?")
_ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def written_aside(destination: Path, mode: int) -> Iterator[Path]:
    """An empty file to fill. It takes the destination's name only if the block succeeds."""
    folder = destination.parent
    draft = folder / f".veillee-{secrets.token_hex(8)}.partial"
    try:
        with diagnosed(destination):
            _check_free(destination)
            _sweep(folder)
            draft.touch(mode, exist_ok=False)
            yield draft
            _check_free(destination)
            draft.replace(destination)
            _sync(folder)
    except StoreError as error:
        if error.path == draft:
            error.path = destination  # the temporary name would mean nothing to the GM
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def no_more_readable_than(source: Path) -> int:
    """The mode for a file that holds the same secrets: the source's, and its owner may write it."""
    read_and_write = source.stat().st_mode & 0o666
    return read_and_write | 0o600


def _check_free(destination: Path) -> None:
    if os.path.lexists(destination):
        raise StoreError("exists", destination)


def _sweep(folder: Path) -> None:
    """Remove the drafts of processes that were killed."""
    with suppress(OSError):
        for path in folder.glob(".veillee-*"):
            idle = time.time() - path.stat().st_mtime
            if _UNFINISHED.fullmatch(path.name) and idle > _ABANDONED_AFTER_SECONDS:
                path.unlink()


def _sync(folder: Path) -> None:
    """Make the new name outlast a power cut. Windows, and some shares, can't sync a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
