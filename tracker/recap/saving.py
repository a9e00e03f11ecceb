"""Writing exports: whole or not at all, and never over something of the GM's.

The digest of each export is remembered in the user's own state folder. So an export holds no mark,
nothing is left beside it, and a read-only campaign can be exported again.
"""

import hashlib
import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_state_path

from tracker.engine.campaign.upkeep import is_database
from tracker.i18n import _
from tracker.refusal import Refusal


def save_file(path: Path, text: str, mode: int, overwrite: bool) -> None:
    with _explained(path):
        if path.is_fifo() or path.is_char_device():
            path.write_text(text, encoding="utf-8", newline="\n")  # such as /dev/stdout
        else:
            _replace({path: text.encode()}, [], mode, overwrite)


def save_folder(
    folder: Path, texts: dict[str, str], ours: re.Pattern[str], mode: int, overwrite: bool
) -> None:
    """Files of an earlier, longer export go too: it may have been the GM's copy."""
    with _explained(folder):
        _check_not_campaign(folder)
        folder.mkdir(exist_ok=True)
        stale = [p for p in folder.iterdir() if ours.fullmatch(p.name) and p.name not in texts]
        files = {folder / name: text.encode() for name, text in texts.items()}
        _replace(files, stale, mode, overwrite)


def _replace(files: dict[Path, bytes], stale: list[Path], mode: int, overwrite: bool) -> None:
    """Everything is checked, then everything is written aside, and only then is anything moved."""
    for path in (*files, *stale):
        _check_not_campaign(path)
        if not overwrite:
            _check_is_our_export(path, files.get(path))
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            real = path.resolve()
            drafts[real] = real.with_name(f".veillee-{secrets.token_hex(8)}.partial")
            _write(drafts[real], content, real.stat().st_mode & mode if real.exists() else mode)
            _remember(content)
        for real, draft in drafts.items():
            draft.replace(real)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    for path in stale:
        path.unlink()


def _write(draft: Path, content: bytes, mode: int) -> None:
    draft.touch(mode & 0o666 | stat.S_IWUSR, exist_ok=False)
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _check_is_our_export(path: Path, new: bytes | None) -> None:
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    if not path.stat().st_mode & 0o222:
        raise Refusal(
            _("{path} is read-only. Nothing was changed.", path=path),
            _("Choose another name, or add `--overwrite` to replace it."),
        )
    if not (new and digest == hashlib.sha256(new).hexdigest()) and not _receipt(digest).exists():
        raise Refusal(
            _("{path} was edited, or is not one of your exports. It was left as it is.", path=path),
            _("Choose another name, or add `--overwrite` to replace it."),
        )


def _remember(content: bytes) -> None:
    """If it can't be remembered, replacing it will only take `--overwrite`."""
    with suppress(OSError):
        receipt = _receipt(hashlib.sha256(content).hexdigest())
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(digest: str) -> Path:
    return user_state_path("veillee", appauthor=False) / "exports" / digest


def _check_not_campaign(path: Path) -> None:
    if path.name and is_database(path):
        raise Refusal(
            _("{path} is a campaign or another database, and was left as it is.", path=path),
            _("Choose another name."),
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError):  # the last two: a loop of links, and no name
        raise Refusal(
            _("Could not write to {path}. What was there is unchanged.", path=path),
            _("Give a file, or a folder for Discord, in a place that exists and has room."),
        ) from None
