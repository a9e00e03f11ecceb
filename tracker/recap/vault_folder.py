"""Bringing a folder of Obsidian notes up to date, around whatever the GM has written in it.

A seal says that a note has not been edited. It is a line of the note's front matter, which holds
the digest of the rest, so it works on any computer that the folder is synced to.

A seal does not make a note ours to remove, as the GM may have copied or moved it. Only a receipt
does: a digest of the campaign, the note's path and its text, which this computer remembers.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from attrs import Factory, define

from replay.spelling import bare
from tracker.recap import saving

_SEAL = re.compile(r"---\nveillee: \"([0-9a-f]{32})\"\n")  # a note's first two lines
# The front matter of a note that was exported for the GM, with secrets, and not for the players.
_OF_THE_GM = re.compile(r"""^audience: ["']?gm\b""", re.MULTILINE)  # audience: "gm"
LARGEST = 200_000_000  # bytes: anything larger is no note of ours


@define
class Update:
    """What became of the notes in a folder."""

    written: int = 0  # or already up to date
    edited: list[Path] = Factory(list)  # by the GM, and so left as they were
    removed: list[Path] = Factory(list)
    secret: list[Path] = Factory(list)  # left from an export for the GM, so they may hold secrets


def update(
    folder: Path, campaign: str, notes: Iterable[tuple[str, str]], mode: int, overwrite: bool
) -> Update:
    """Write the notes, each given as its path within the folder and its text.

    `campaign` is the campaign's id, and `mode` the permissions of new files. A note that the GM has
    edited is left alone, unless `overwrite`.
    """
    done = Update()
    exported = set()
    with saving.explained(folder), saving.Drafts(mode) as drafts:
        saving.check_not_campaign(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for name, note in notes:
            path = folder / name
            exported.add(path)
            old_text = _read(path)
            if path.exists() and not (overwrite or _is_untouched(old_text)):
                done.edited.append(path)
                continue
            new_text = _sealed(note)
            if new_text != old_text:
                saving.check_not_campaign(path)
                path.parent.mkdir(exist_ok=True)
                drafts.write(path, [new_text])
            saving.remember(_receipt(campaign, name, new_text))
            done.written += 1
        drafts.move_into_place()
        _clear_leftovers(folder, campaign, exported, done)
    return done


def _clear_leftovers(folder: Path, campaign: str, exported: set[Path], done: Update) -> None:
    """Remove each untouched note of ours that is no longer exported: it may have held a secret.

    A note that must stay, and that was exported for the GM, is listed in `done.secret`.
    """
    for path in sorted([*folder.glob("*.md"), *folder.glob("*/*.md")]):
        if path in exported and path not in done.edited:
            continue  # this export has just written it
        text = _read(path)
        if "\nveillee: " not in text:  # with no seal, it is the GM's own
            continue
        if path not in exported and _is_same_file_as_any(path, exported):
            continue  # it is an exported note, which the disk lists under another spelling
        # Some disks store an accent apart from its letter. Our names have them together.
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if saving.was_written(_receipt(campaign, name, text)):
            path.unlink()
            done.removed.append(path)
        elif _OF_THE_GM.search(text):
            done.secret.append(path)


def _is_same_file_as_any(path: Path, others: set[Path]) -> bool:
    """Is it one of those files under another name? Some disks ignore capitals or accents."""
    return any(bare(other.name) == bare(path.name) and other.samefile(path) for other in others)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _sealed(note: str) -> str:
    """Put the seal at the top of a note's front matter."""
    rest = note.removeprefix("---\n")
    return f'---\nveillee: "{_digest(rest)}"\n{rest}'


def _is_untouched(text: str) -> bool:
    """Does a note have a seal that still matches the rest of it?"""
    seal = _SEAL.match(text)
    if not seal:
        return False
    return seal.group(1) == _digest(text[seal.end() :])


def _receipt(campaign: str, name: str, text: str) -> str:
    return _digest(f"{campaign}\n{name}\n{text}")


def _read(path: Path) -> str:
    """Return a file's text, or "" if it is missing or can't be a note."""
    is_a_note = path.is_file() and path.stat().st_size <= LARGEST
    return path.read_text(encoding="utf-8", errors="replace") if is_a_note else ""
