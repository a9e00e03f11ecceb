"""Keeping SQLite from applying a leftover journal to a campaign file that it does not belong to.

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
    # `diagnosed` turns any other error of the system or of SQLite into a StoreError. A missing
    # journal is no error: there never was one, or another program has just removed it.
    with diagnosed(path), suppress(FileNotFoundError):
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
    """Would SQLite play the journal back? Not if a running program is still writing with it.

    To find out without changing anything, the file is opened read-only and queried. If a rollback
    is due, SQLite can't do it and raises an error, which `querying` calls "interrupted".
    """
    address = f"{uri(path.absolute())}?mode=ro"
    try:
        with querying(path), closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            db.execute("PRAGMA page_count")  # any query that reads the file would do
    except StoreError as error:
        return error.problem == "interrupted"
    return False


@lru_cache(maxsize=8)
def _belongs(path: Path, stamps: object) -> bool:
    """Is the journal that of a write to this very file, which did not finish?

    `stamps` is not used here. It is an argument so that the cached answer is kept only until either
    file changes. A program that opens the campaign read-only leaves the journal in place, and
    without the cache would repeat this trial each time.
    """
    with working_copy(path) as rehearsal:
        commits_before = _commit_count(rehearsal)
        last_before = _last_if_whole(rehearsal)
        with suppress(StoreError), querying(rehearsal):
            File(rehearsal).close()  # opening the copy makes SQLite play the journal back
        # The file's own journal undoes a single write. That lowers the count by 1, or by 0 if the
        # crash came before the header was written. Any other change shows another file's journal.
        commits_taken_back = commits_before - _commit_count(rehearsal)
        if commits_taken_back not in (0, 1):
            return False
        if last_before is None:  # a write was half done, so the file needs the journal
            return True
        # The file was whole, so the journal is accepted only if it took no finished line away.
        return last_before == _last_if_whole(rehearsal)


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
