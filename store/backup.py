"""Making checked copies of a campaign, and keeping the latest few beside it as `NAME.db.3.bak`.

The campaign's `backups` table holds the digest of each copy that Veillée made by itself: those are
"ours". Nothing else is ever deleted. That spares a copy that the GM made or changed. If the GM goes
back to an old backup, it also spares the newer copies, which that backup's table does not list.
"""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from store import audit, schema
from store.aside import no_more_readable_than, written_aside
from store.errors import StoreError, diagnosed
from store.file import File
from store.log import Log

KEPT = 5  # of our own copies
# In a copy that the GM named, a number this high is a date, as in `x.db.2026.bak`. Our own
# numbering does not go on from it.
_DATES_FROM = 1_000


def copy(file: File, destination: Path, progress: audit.Progress = audit.no_progress) -> None:
    """Make a consistent copy, even while another prompt writes. A damaged log is not copied."""
    mode = no_more_readable_than(file.path)
    with written_aside(destination, mode) as draft, File(draft) as new:
        file.copy_into(new)
        damage = audit.damage_in(new, progress)
        if damage and damage.part == "cache":
            audit.mend_caches(new)
        elif damage and audit.damage_in(file):  # the original is damaged too
            raise StoreError("damaged", file.path)
        elif damage:  # only the copy is damaged, so its disk did not keep what it was given
            raise StoreError("full", destination)


def numbered_copy(file: File, progress: audit.Progress = audit.no_progress) -> Path:
    """Make a copy beside the campaign, under the next free number, and return its path."""
    taken = _numbered_copies(file.path)
    # After 1, 2 and the GM's own `x.db.2026.bak`, the next number is 3.
    in_sequence = [number for number in taken if number < _DATES_FROM or number in _ours(file)]
    number = max(in_sequence, default=0) + 1
    while number in taken:
        number += 1
    path = _named(file.path, number)
    copy(file, path, progress)
    return path


def keep_one(file: File, progress: audit.Progress = audit.no_progress) -> Path:
    """Add a numbered copy. Once it is checked, remove all of ours but the latest few."""
    path = numbered_copy(file, progress)
    with suppress(StoreError), diagnosed(file.path), file.transaction():
        file.execute(schema.BACKUPS)
        number = int(path.stem.rpartition(".")[2])  # the 3 of x.db.3.bak
        file.execute("INSERT OR REPLACE INTO backups VALUES (?, ?)", (number, _digest(path)))
        _remove_our_oldest(file)
    return path


def _remove_our_oldest(file: File) -> None:
    """Delete our copies but the latest few. One that the GM has changed is only forgotten."""
    present = _numbered_copies(file.path)
    ours = [(number, digest) for number, digest in _ours(file).items() if number in present]
    for number, digest in ours[:-KEPT]:
        with suppress(OSError):  # Windows won't delete an open file; the next `end` will
            if _digest(present[number]) == digest:
                present[number].unlink()
            file.execute("DELETE FROM backups WHERE number = ?", (number,))


def copies_of(campaign: Path) -> list[Path]:
    """A campaign's numbered copies, the most recent first."""
    with diagnosed(campaign):
        dated = [
            (path.stat().st_mtime, number, path)
            for number, path in _numbered_copies(campaign).items()
        ]
    return [path for _time, _number, path in sorted(dated, reverse=True)]


def last_good_copy(campaign: Path) -> tuple[Path, int] | None:
    """The most recent numbered copy that is sound, and the number of its last entry."""
    with suppress(StoreError):
        for path in copies_of(campaign):
            with suppress(StoreError), diagnosed(path):
                if audit.damage_at(path) is None:
                    with File(path, "read_only") as file:
                        return path, Log(file).last().last_entry
    return None


def _named(campaign: Path, number: int) -> Path:
    return campaign.with_name(f"{campaign.name}.{number}.bak")


def _numbered_copies(campaign: Path) -> dict[int, Path]:
    """Every file with a numbered copy's name, whoever made it, by its number."""
    pattern = re.compile(re.escape(campaign.name) + r"\.([1-9][0-9]*)\.bak")
    with diagnosed(campaign):
        paths = list(campaign.parent.iterdir())
    copies = {}
    for path in paths:
        if found := pattern.fullmatch(path.name):
            copies[int(found[1])] = path
    return copies


def _ours(file: File) -> dict[int, str]:
    """The digest of each copy that Veillée made, by its number, the oldest first."""
    with suppress(StoreError), diagnosed(file.path):  # the first copy creates that table
        return dict(file.rows("SELECT number, sha256 FROM backups ORDER BY number"))
    return {}


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
