"""For `salvage`: opening a damaged file, beside the new one that is to take its place.

The log is a list of operations: lines of play, corrections and undos. A trace is whatever can still
be read of one of them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from store import opening
from store.aside import no_more_readable_than
from store.audit import Progress
from store.file import File
from store.remains import remains_of
from store.traces import Trace, Traces
from tracker.engine.campaign.faults import explained

__all__ = ["SoundStart", "Trace", "copying"]


@frozen
class SoundStart:
    """The new file with the undamaged start of the log in it, and what is left of the rest."""

    new: File  # it holds the log as far as the first damage
    is_begun: bool  # false if even the campaign's creation is damaged
    traces: Traces  # what is left of each later operation


@contextmanager
def copying(path: Path, destination: Path, progress: Progress) -> Iterator[SoundStart]:
    """Copy the sound start of a log to a new file, which is kept only if the block ends well."""
    with (
        explained(destination),
        remains_of(path, progress) as remains,
        opening.created(destination, no_more_readable_than(path)) as new,
    ):
        last_copied = remains.copy_sound_start(new)
        is_begun = last_copied.id > 0  # operation 1 is the campaign's creation
        yield SoundStart(new, is_begun=is_begun, traces=Traces(remains, last_copied))
