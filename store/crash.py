"""The journal that a crash leaves beside a campaign.

SQLite plays it back into whatever file has the campaign's name. If the GM has since put a backup
there, that would ruin the backup.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from store import audit
from store.errors import StoreError, querying
from store.file import File


def journal_of(path: Path) -> Path:
    real = path.resolve()
    return real.with_name(f"{real.name}-journal")


@contextmanager
def working_copy(path: Path) -> Iterator[Path]:
    """The file and its journal, in a folder of their own."""
    with tempfile.TemporaryDirectory(prefix="veillee-") as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "campaign.db")))
        if journal_of(path).is_file():
            shutil.copyfile(journal_of(path), journal_of(copy))
        yield copy


def set_aside_a_strangers_journal(path: Path) -> None:
    """A journal is not this file's if the file is sound without it, and damaged with it."""
    journal = journal_of(path)
    if not journal.exists() or not _awaits_rollback(path):
        return
    if audit.damage_at(path, "as_it_lies"):
        return
    with working_copy(path) as rehearsal:
        if not audit.damage_at(rehearsal, "write"):
            return
    names = (journal.with_name(f"{journal.name}.{number}.old") for number in count(1))
    try:
        journal.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise StoreError("interrupted", path) from error


def _awaits_rollback(path: Path) -> bool:
    """Another prompt that is writing at this moment has a journal too."""
    try:
        with querying(path), File(path, "read_only") as file:
            file.value("PRAGMA page_count")
    except StoreError as error:
        return error.problem == "interrupted"
    return False
