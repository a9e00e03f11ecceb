"""Bringing a folder of notes up to date, around whatever the GM has written in it.

Each note's front matter holds the digest of the rest of it. So an edit is known as one on any
computer that the vault is synced to. That does not make a note ours to remove, as the GM may have
copied or moved it: only a receipt does, which names the campaign, the path and the text.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from attrs import Factory, define

from replay.spelling import bare
from tracker.recap import saving

_SEAL = re.compile(r"---\nveillee: \"([0-9a-f]{32})\"\n")
_OF_THE_GM = re.compile(r"""^audience: ["']?gm\b""", re.MULTILINE)
LARGEST = 200_000_000  # bytes: anything larger is no note of ours


@define
class Update:
    written: int = 0
    edited: list[Path] = Factory(list)  # and so left as they were
    removed: list[Path] = Factory(list)
    secret: list[Path] = Factory(list)  # whatever is left of the GM's copy


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _sealed(note: str) -> str:
    rest = note.removeprefix("---\n")
    return f'---\nveillee: "{_digest(rest)}"\n{rest}'


def _read(path: Path) -> str:
    is_a_note = path.is_file() and path.stat().st_size <= LARGEST
    return path.read_text(encoding="utf-8", errors="replace") if is_a_note else ""


def _is_untouched(text: str) -> bool:
    seal = _SEAL.match(text)
    return bool(seal and seal[1] == _digest(text[seal.end() :]))


def _receipt(campaign: str, name: str, text: str) -> str:
    return _digest(f"{campaign}\n{name}\n{text}")


def update(
    folder: Path, campaign: str, notes: Iterable[tuple[str, str]], mode: int, overwrite: bool
) -> Update:
    """An untouched note that is no longer exported goes: it may have held a secret."""
    done, wanted = Update(), set()
    with saving.explained(folder), saving.Drafts(mode) as drafts:
        saving.check_not_campaign(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for name, note in notes:
            path, text = folder / name, _sealed(note)
            wanted.add(path)
            old = _read(path)
            if path.exists() and not (overwrite or _is_untouched(old)):
                done.edited.append(path)
                continue
            if old != text:
                saving.check_not_campaign(path)
                path.parent.mkdir(exist_ok=True)
                drafts.write(path, [text])
            saving.remember(_receipt(campaign, name, text))
            done.written += 1
        drafts.move_into_place()
        for path in sorted([*folder.glob("*.md"), *folder.glob("*/*.md")]):
            text = _read(path) if path not in wanted or path in done.edited else ""
            if "\nveillee: " not in text or (path not in wanted and _is_among(path, wanted)):
                continue
            name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
            if saving.was_written(_receipt(campaign, name, text)):
                path.unlink()
                done.removed.append(path)
            elif _OF_THE_GM.search(text):
                done.secret.append(path)
    return done


def _is_among(path: Path, wanted: set[Path]) -> bool:
    """On some disks, a name in other capitals or with other accents is the same file."""
    return any(bare(other.name) == bare(path.name) and other.samefile(path) for other in wanted)
