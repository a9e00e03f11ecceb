"""Telling the journal that a crash left beside a campaign from one that only looks like it.

While SQLite writes, it keeps the old pages in a file called `NAME-journal`. If it later finds one,
it plays it back into whatever file has the campaign's name. But a sync may bring the journal of a
line that was committed long ago, or the GM may put a backup in the file's place. So a journal is
first tried on a copy, and is set aside unless it belongs to the file.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from store import audit
from store.errors import StoreError, diagnosed, querying
from store.file import File, journal_of, uri
from store.log import Log
from store.rows import Operation

_CHANGE_COUNTER = slice(24, 28)  # in the file's header. Each commit adds one


@contextmanager
def working_copy(path: Path) -> Iterator[Path]:
    """A temporary copy of the file and its journal, in a folder of their own."""
    with tempfile.TemporaryDirectory(prefix="veillee-") as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "campaign.db")))
        if journal_of(path).is_file():
            shutil.copyfile(journal_of(path), journal_of(copy))
        yield copy


def set_aside_a_strangers_journal(path: Path) -> None:
    """Rename the file's journal, if SQLite would play it back and should not."""
    journal = journal_of(path)
    with diagnosed(path), suppress(FileNotFoundError):  # another program has dealt with it
        stamps = _stamps(path, journal)
        if not _awaits_rollback(path) or _belongs(path, stamps):
            return
        if _stamps(path, journal) != stamps:  # a program began to write during the trial
            return
        try:
            journal.rename(_name_aside(journal))
        except OSError as error:
            if journal.exists():
                raise StoreError("interrupted", path) from error


def _name_aside(journal: Path) -> Path:
    """The first free name among `NAME-journal.1.old`, `NAME-journal.2.old`, and so on."""
    names = (journal.with_name(f"{journal.name}.{number}.old") for number in count(1))
    return next(name for name in names if not name.exists())


def _stamps(*paths: Path) -> tuple[tuple[int, int, int], ...]:
    """Each file's inode, size and time: what changes when the file does."""
    return tuple((each.st_ino, each.st_size, each.st_mtime_ns) for each in map(os.stat, paths))


def _awaits_rollback(path: Path) -> bool:
    """Would SQLite play the journal back? Not if a running program is still writing with it."""
    address = f"{uri(path.absolute())}?mode=ro"
    try:
        with querying(path), closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            db.execute("PRAGMA page_count")
    except StoreError as error:
        return error.problem == "interrupted"
    return False


@lru_cache(maxsize=8)
def _belongs(path: Path, stamps: object) -> bool:
    """Is the journal that of a write to this very file, which did not finish?

    `stamps` is only the cache's key. It spares a reader, who can't roll the journal back, from
    trying the same one again and again.
    """
    with working_copy(path) as rehearsal:
        commits = _commit_count(rehearsal)
        last = _last_if_whole(rehearsal)
        with suppress(StoreError), querying(rehearsal):
            File(rehearsal).close()  # which plays the journal back
        commits_taken_back = commits - _commit_count(rehearsal)
        if commits_taken_back not in (0, 1):  # its own journal covers a single write
            return False
        # If a write was half done, the journal is needed. If the file was whole, playing the
        # journal back must have left its last operation in place.
        return last is None or last == _last_if_whole(rehearsal)


def _commit_count(path: Path) -> int:
    """How many commits the file has had, by its header."""
    with path.open("rb") as stream:
        return int.from_bytes(stream.read(100)[_CHANGE_COUNTER])


def _last_if_whole(path: Path) -> Operation | None:
    """The file's last operation, read with its journal ignored; None if a write is half done."""
    # The access "as_it_lies" reads the file as it is on the disk, with no lock and no journal.
    if audit.damage_at(path, "as_it_lies"):
        return None
    with querying(path), File(path, "as_it_lies") as file:
        last = Log(file).last()
        if audit.has_rows_beyond(file, last):
            return None
        size = file.value("PRAGMA page_count") * file.value("PRAGMA page_size")
        return last if size == path.stat().st_size else None
