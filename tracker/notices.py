"""Notices: messages that the game master (GM) must not miss, such as that a file was replaced.

A notice stays until the GM dismisses it. Any program may leave one, even once the GM has closed
Veillée. So each is a small file in the user's own folder, which the screen and the prompt both
read.
"""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from tracker import shelf, state_folder
from tracker.text import clean


@frozen
class Notice:
    id: str  # it changes with the text, so that nobody dismisses what they have not read
    text: str


def leave(campaign: Path, about: str, text: str) -> None:
    """Leave a notice for that campaign's GM. It replaces any other `about` the same thing."""
    with suppress(OSError):  # whoever leaves it is already in trouble, and has nobody else to tell
        file = _file(campaign, about)
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        # Written aside and then renamed, so that nobody reads half a notice.
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(clean(text).encode())
        Path(draft.name).replace(file)


def leave_once(campaign: Path, about: str, text: str) -> None:
    """Leave a notice, unless it has been left in those words, and perhaps dismissed since."""
    # A second file, which outlasts the dismissal, holds a digest of the words that were left.
    told = _file(campaign, about).with_suffix(".told")
    digest = _digest(text).encode()
    with suppress(OSError):
        if not told.exists() or told.read_bytes() != digest:
            leave(campaign, about, text)
            told.write_bytes(digest)


def withdraw(campaign: Path, about: str) -> None:
    """Take back a notice that is no longer true."""
    with suppress(OSError):
        _file(campaign, about).with_suffix(".told").unlink(missing_ok=True)
        _file(campaign, about).unlink()


def standing(campaign: Path) -> list[Notice]:
    """Return the notices that the GM has not dismissed, the oldest first."""
    return list(_by_file(campaign).values())


def dismiss(campaign: Path, id: str) -> None:
    for file, notice in _by_file(campaign).items():
        if notice.id == id:
            file.unlink(missing_ok=True)


def _by_file(campaign: Path) -> dict[Path, Notice]:
    """Return a campaign's notices, each under the file that holds it, the oldest first."""
    found = []
    for file in _folder(campaign).glob("*.txt"):
        with suppress(OSError):  # it may just have been dismissed
            text = file.read_text(encoding="utf-8", errors="replace")
            left_at = file.stat().st_mtime
            notice = Notice(id=_digest(file.name + text), text=text)
            found.append((left_at, file, notice))
    return {file: notice for _left_at, file, notice in sorted(found)}


def _folder(campaign: Path) -> Path:
    return state_folder.path() / "notices" / shelf.key_of(campaign)


def _file(campaign: Path, about: str) -> Path:
    return _folder(campaign) / f"{_digest(about)}.txt"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
