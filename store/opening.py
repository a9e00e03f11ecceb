"""Creating a campaign file, opening one, and bringing one up to today's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store import audit, backup, crash, schema
from store.aside import written_aside
from store.errors import StoreError, diagnosed
from store.file import Access, File

MAGIC = b"SQLite format 3\0"  # how every SQLite file begins
# Two numbers in a SQLite file's header: https://www.sqlite.org/fileformat2.html
_USER_VERSION = slice(60, 64)  # for us, the version of the format
_APPLICATION_ID = slice(68, 72)


@contextmanager
def created(path: Path, mode: int = 0o666) -> Iterator[File]:
    """A new, empty campaign inside one transaction. It is at `path` once the block succeeds."""
    with written_aside(path, mode) as draft, File(draft) as file, file.transaction():
        _migrate(file)
        yield file


def opened(path: Path, access: Access = "write") -> File:
    """Open an existing campaign. One of an older format is read as it is, until `upgrade`."""
    with diagnosed(path):
        if not path.exists():
            raise StoreError("missing", path)
        if not _is_a_campaign(path):
            raise StoreError("foreign", path)
        if int.from_bytes(header(path)[_USER_VERSION]) > schema.FORMAT_VERSION:
            raise StoreError("newer", path)
        # SQLite would apply any crash journal beside the file, even one that another file left.
        file = File(path, access, vet_journal=crash.set_aside_a_strangers_journal)
        try:
            if audit.is_cut_short(file):
                raise StoreError("damaged", path)
        except BaseException:
            file.close()
            raise
    return file


def upgrade(file: File, progress: audit.Progress = audit.no_progress) -> Path | None:
    """Bring an older file up to today's format, in one transaction. Call it before writing.

    It first makes a checked backup, and returns its path. It returns None if there was nothing to
    do.
    """
    if file.format_version >= schema.FORMAT_VERSION:
        return None
    file.check_writable()
    kept = backup.numbered_copy(file, progress)
    try:
        with file.transaction():
            _migrate(file)
    except BaseException:
        kept.unlink()  # the file was not changed, so its backup is not needed
        raise
    return kept


def _migrate(file: File) -> None:
    from store.migrations import migrations  # here, since it is slow to load

    migrations.apply(file.db)


def header(path: Path) -> bytes:
    """The first 100 bytes of a file, which SQLite uses as its header."""
    with path.open("rb") as stream:
        return stream.read(100)


def _is_a_campaign(path: Path) -> bool:
    """Is it a campaign? It is read without SQLite, which may write to a database that it opens."""
    start = header(path) if path.is_file() else b""
    return (
        start.startswith(MAGIC) and int.from_bytes(start[_APPLICATION_ID]) == schema.APPLICATION_ID
    )
