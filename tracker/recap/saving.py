"""Writing exports: whole or not at all, and never over something of the GM's.

A file is replaced only if it is an earlier export that nobody has edited. To know that, the SHA-256
digest of each export is remembered in the user's own state folder. So an export holds no mark,
nothing is left beside it, and a read-only campaign can be exported again.

Throughout, `mode` is the permissions that a new file gets, and `overwrite` skips that check.
"""

import hashlib
import os
import re
import secrets
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tracker import state_folder
from tracker.engine.campaign.upkeep import is_database
from tracker.i18n import _
from tracker.refusal import Refusal

_READ_AND_WRITE = 0o666  # the permission bits, less those that would make a file executable
_WRITE = 0o222


def save_file(path: Path, pieces: Iterable[str], mode: int, overwrite: bool) -> None:
    """Write an export that is one file."""
    with explained(path):
        if path.is_fifo() or path.is_char_device():  # such as /dev/stdout
            with path.open("w", encoding="utf-8", newline="\n") as stream:
                stream.writelines(pieces)
        else:
            _replace({path: pieces}, stale=[], mode=mode, overwrite=overwrite)


def save_folder(
    folder: Path, texts: dict[str, str], ours: re.Pattern[str], mode: int, overwrite: bool
) -> None:
    """Write an export that is a folder of files, given as their texts by name.

    Any other file there whose name matches `ours` is left from an earlier, longer export. It is
    removed, since that export may have been made for the GM, with secrets.
    """
    with explained(folder):
        check_not_campaign(folder)
        folder.mkdir(exist_ok=True)
        stale = [
            path
            for path in folder.iterdir()
            if ours.fullmatch(path.name) and path.name not in texts
        ]
        files = {folder / name: [text] for name, text in texts.items()}
        _replace(files, stale, mode, overwrite)


class Drafts(ExitStack):
    """Files that are written under temporary names, and then moved into place together.

    Use it in a `with` block. Any that have not been moved are deleted when the block ends.
    """

    def __init__(self, mode: int) -> None:
        super().__init__()
        self._mode = mode  # for a new file; one that is replaced never becomes more readable
        self._drafts: dict[Path, Path] = {}  # each temporary file, by the path that it is for

    def write(self, path: Path, pieces: Iterable[str]) -> str:
        """Write a draft beside `path`, all the way to the disk. Returns its digest."""
        real = path.resolve()  # so that a symbolic link is written through, and not replaced
        # A file that is replaced keeps only the permissions that both it and `mode` have.
        mode = real.stat().st_mode & self._mode if real.exists() else self._mode
        draft = real.with_name(f".veillee-{secrets.token_hex(8)}.partial")
        draft.touch((mode & _READ_AND_WRITE) | stat.S_IWUSR, exist_ok=False)  # we must write it
        self._drafts[real] = draft
        self.callback(draft.unlink, missing_ok=True)

        digest = hashlib.sha256()
        with draft.open("wb") as stream:
            for content in map(str.encode, pieces):
                digest.update(content)
                stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        return digest.hexdigest()

    def move_into_place(self) -> None:
        for real, draft in self._drafts.items():
            draft.replace(real)


def _replace(
    files: Mapping[Path, Iterable[str]], stale: list[Path], mode: int, overwrite: bool
) -> None:
    """Write `files` and delete `stale`, or refuse and change nothing.

    Everything is written aside, then everything is checked, and only then is anything moved.
    """
    affected = [*files, *stale]
    for path in affected:
        check_not_campaign(path)
    with Drafts(mode) as drafts:
        digests = {path: drafts.write(path, pieces) for path, pieces in files.items()}
        if not overwrite:
            for path in affected:
                _check_may_be_replaced(path, new_digest=digests.get(path))
        for digest in digests.values():
            remember(digest)
        drafts.move_into_place()
    for path in stale:
        path.unlink()


def _check_may_be_replaced(path: Path, new_digest: str | None) -> None:
    """Refuse, unless the file is missing, empty, an untouched export, or the same as the new."""
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    if not path.stat().st_mode & _WRITE:
        raise Refusal(
            _("{path} is read-only. Nothing was changed.", path=path),
            _("Choose another name, or add `--overwrite` to replace it."),
        )
    if digest != new_digest and not was_written(digest):
        raise Refusal(
            _("{path} was edited, or is not one of your exports. It was left as it is.", path=path),
            _("Choose another name, or add `--overwrite` to replace it."),
        )


def was_written(digest: str) -> bool:
    """Has this user exported something with that digest?"""
    return _receipt(digest).exists()


def remember(digest: str) -> None:
    """Note an export's digest. If that fails, replacing the export will only take `--overwrite`."""
    with suppress(OSError):
        receipt = _receipt(digest)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(digest: str) -> Path:
    """Return the path of the empty file whose existence remembers a digest."""
    return state_folder.path() / "exports" / digest


def check_not_campaign(path: Path) -> None:
    """Refuse to write over a database, even with `--overwrite`."""
    if path.name and is_database(path):
        raise Refusal(
            _("{path} is a campaign or another database, and was left as it is.", path=path),
            _("Choose another name."),
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to write, within the block, into a refusal that the user can act on."""
    try:
        yield
    # A loop of symbolic links raises RuntimeError, and a path with no file name ValueError.
    except (OSError, RuntimeError, ValueError):
        raise Refusal(
            _("Could not write to {path}. What was there is unchanged.", path=path),
            _("Give a file, or a folder for Discord or Obsidian, whose place exists and has room."),
        ) from None
