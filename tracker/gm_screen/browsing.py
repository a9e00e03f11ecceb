"""Choosing a campaign's file on the screen. A browser's own dialog would give only a copy of it."""

import os
import string
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_documents_path

from tracker import shelf
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean

MOST_SHOWN = 500  # folders, and as many files
_MOUNTS = ("/Volumes", "/media", "/run/media", "/mnt")


class Folder(NamedTuple):
    path: Path
    folders: list[Path]
    files: list[Path]  # that may be campaigns or backups, by their names


def path_of(typed: str) -> Path:
    """Return the full path that was typed, or refuse it if nothing is there.

    Quotes are dropped, since Windows puts them round a path that it copies.
    """
    path = Path(typed.strip().strip('"'))
    if not (path.is_absolute() and _passes(Path.exists, path)):
        raise Refusal(
            _("There is nothing at {path}.", path=clean(typed)[:200]),
            _("Give a full path, or choose from the list."),
        )
    return path


def folder_at(typed: str) -> Folder:
    """List the typed folder's subfolders and campaigns. By default it is the user's documents."""
    path = path_of(typed) if typed else starting_points()[0]
    try:
        inside = sorted(path.iterdir(), key=lambda each: each.name.casefold())
    except OSError:
        raise Refusal(
            _("Could not open {path}.", path=clean(str(path))), _("Choose another folder.")
        ) from None
    shown = [each for each in inside if _can_be_shown(each)]
    folders = [each for each in shown if _passes(Path.is_dir, each)]
    with_our_suffix = [each for each in shown if each.suffix in (shelf.ENDING, ".bak")]
    files = [each for each in with_our_suffix if _passes(Path.is_file, each)]
    return Folder(path, folders[:MOST_SHOWN], files[:MOST_SHOWN])


def _passes(test: Callable[[Path], bool], path: Path) -> bool:
    """Run a test such as `Path.is_dir`. It fails for a path that this user may not look at."""
    try:
        return test(path)
    except OSError:
        return False


def _can_be_shown(path: Path) -> bool:
    """Neither hidden, nor named in bytes that are not text."""
    is_text = path.name.encode(errors="ignore").decode() == path.name
    return is_text and not path.name.startswith(".")


def starting_points() -> list[Path]:
    """The user's own folders, and where other disks appear."""
    if os.name == "nt":
        disks = [f"{letter}:\\" for letter in string.ascii_uppercase]
    else:
        disks = [*_MOUNTS, "/"]
    places = [user_documents_path(), Path.home(), *map(Path, disks)]
    return [place for place in dict.fromkeys(places) if _passes(Path.is_dir, place)]
