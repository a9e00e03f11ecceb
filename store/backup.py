"""Safe copies of a campaign file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from store.errors import diagnosed

KEPT = 5


@contextmanager
def claimed(path: Path, mode: int = 0o666) -> Iterator[None]:
    """Create `path` empty, unless something is there, and remove it if the block fails."""
    with diagnosed(path):
        path.touch(mode, exist_ok=False)
        try:
            yield
        except BaseException:
            path.unlink()
            raise


def copy(db: Database, source: Path, destination: Path) -> None:
    """A consistent copy, even while another prompt writes, and no more readable than `source`."""
    with claimed(destination, source.stat().st_mode & 0o666 | 0o600):
        db.conn.execute("VACUUM INTO ?", [destination.absolute().as_uri()])
        with destination.open("r+b") as stream:
            os.fsync(stream.fileno())


def keep_one(db: Database, source: Path) -> Path:
    """Add a numbered copy beside the campaign, and remove all but the latest few."""
    pattern = re.compile(re.escape(source.name) + r"\.([1-9][0-9]*)\.bak")
    found = (pattern.fullmatch(path.name) for path in source.parent.iterdir())
    numbers = sorted(int(match[1]) for match in found if match)
    numbers.append(max(numbers, default=0) + 1)
    paths = [source.with_name(f"{source.name}.{number}.bak") for number in numbers]
    copy(db, source, paths[-1])
    for path in paths[:-KEPT]:
        path.unlink(missing_ok=True)
    return paths[-1]
