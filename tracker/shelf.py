"""The shelf: the campaigns in the Veillée folder, and any other that was opened on this computer.

The list of those others is only a convenience: it holds paths and times, and a failure to keep it
is ignored.
"""

import hashlib
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from attrs import frozen
from platformdirs import user_documents_path

from replay.spelling import bare
from tracker import state_folder, words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean, fitting, near

ENDING = ".db"
# What separates a campaign's name from the words that a sync adds to a second copy of it:
# `Jungle (Ana's conflicted copy 2026-03-01)` for Dropbox and Nextcloud, `Jungle.sync-conflict-…`
# for Syncthing, `Jungle-LAPTOP` for OneDrive, `Jungle 2` for iCloud, `Jungle (1)` for Google Drive.
_SEPARATOR = re.compile(r"[ ._(-]")
_CONFLICT = re.compile("conflict|conflit", re.IGNORECASE)


@frozen
class Shelved:
    path: Path
    played_at: float  # real time; 0 for one that has only been looked at
    named_after: Path | None = None  # a campaign in the same folder, of which this may be a copy

    @property
    def name(self) -> str:
        return clean(self.path.name.removesuffix(ENDING))


def _folder() -> Path:
    return state_folder.path() / "campaigns"


def real(path: Path) -> Path:
    """The whole path, with any link followed.

    On Windows, a link may resolve to a device's path, which pathlib and SQLite can't use.
    """
    resolved = path.resolve()
    return resolved if resolved.is_absolute() else path.absolute()


def key_of(path: Path) -> str:
    """What stands for that file in the screen's addresses and in the state folder."""
    return hashlib.sha256(os.fsencode(real(path))).hexdigest()[:32]


def remember(path: Path, is_played: bool) -> None:
    """Put a campaign on the shelf, as the latest if it is being played.

    Each has a slip of its own, a small file with a time and a path, so that two programs never
    overwrite each other's.
    """
    if path.suffix == ".bak":
        return
    with suppress(OSError):
        slip = _folder() / key_of(path)
        if is_played or not slip.exists():
            played_at = time.time() if is_played else 0
            slip.parent.mkdir(0o700, parents=True, exist_ok=True)
            slip.write_bytes(b"%f %s" % (played_at, os.fsencode(real(path))))


def shelved() -> list[Shelved]:
    """List the campaigns whose files are still there, the one last played first.

    A sync's copy that was never played is listed just after its original.
    """
    played = dict.fromkeys(_in_the_veillee_folder(), 0.0) | _remembered()
    by_name = {(path.parent, path.name.removesuffix(ENDING)): path for path in played}
    found = [Shelved(path, at, _named_after(path, by_name)) for path, at in played.items()]

    def place_in_the_list(each: Shelved) -> tuple[float, float, bool, str]:
        listed_with = each.path
        if each.named_after and not each.played_at:
            listed_with = each.named_after
        is_an_unplayed_copy = listed_with != each.path
        # The times are negated so that the latest sorts first.
        return -played[listed_with], -_changed_at(listed_with), is_an_unplayed_copy, each.name

    return sorted(found, key=place_in_the_list)


def _remembered() -> dict[Path, float]:
    """Read the slips that `remember` wrote: when each campaign was last played, by its path."""
    found = {}
    for slip in _folder().glob("*"):
        with suppress(OSError, ValueError):
            at, path_bytes = slip.read_bytes().split(b" ", 1)
            path = Path(os.fsdecode(path_bytes))
            if path.is_file():
                found[path] = float(at)
    return found


def _in_the_veillee_folder() -> list[Path]:
    """The campaigns in the Veillée folder, even those that came from another computer."""
    with suppress(OSError):
        files = real(veillee_folder()).glob(f"[!.]*{ENDING}")
        return [real(file) if file.is_symlink() else file for file in files if file.is_file()]
    return []


def _named_after(path: Path, by_name: dict[tuple[Path, str], Path]) -> Path | None:
    """The campaign in the same folder that this one may be a copy of: Jungle, for `Jungle (1)`.

    If several names begin this one's, the longest is taken.
    """
    name = path.name.removesuffix(ENDING)
    for separator in reversed(list(_SEPARATOR.finditer(name))):
        if other := by_name.get((path.parent, name[: separator.start()])):
            return other
    return None


def says_conflict(copy: Path, original: Path) -> bool:
    """Does what was added to the original's name say that it is a sync's conflict copy?"""
    return bool(_CONFLICT.search(copy.name.removeprefix(original.name.removesuffix(ENDING))))


def conflict_copies_of(path: Path) -> list[Path]:
    """The files beside it that are named as a sync names a conflict copy of it."""
    with suppress(OSError):
        beside = list(path.parent.glob(f"*{ENDING}"))
        by_name = {(each.parent, each.stem): each for each in beside}
        copies = [each for each in beside if says_conflict(each, path)]
        return [each for each in copies if _named_after(each, by_name) == path]
    return []


def _changed_at(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def latest() -> Path:
    """The campaign that was last played."""
    every = shelved()
    if not every:
        raise Refusal(
            _("No campaign has been opened here yet."),
            _("`veillee` alone starts one. Or give a file."),
        )
    return every[0].path


def find(typed: Path) -> Path:
    """The file that was meant: that path if it exists, or else the campaign of that name.

    A path that fits nothing is given back as it is, for opening it to refuse.
    """
    for path in (typed, Path(f"{typed}{ENDING}")):
        if os.path.lexists(path) and not path.is_dir():
            return path
    has_a_folder = typed.parent != Path()
    if has_a_folder:
        return typed
    return _campaign_called(clean(typed.name).removesuffix(ENDING)) or typed


def _campaign_called(name: str) -> Path | None:
    """The campaign of that name, whatever its capitals and accents; None if no name is like it.

    It refuses if several have that name, or if some names only come close.
    """
    every = shelved()
    alike = [each for each in every if bare(each.name) == bare(name)]
    if len(alike) > 1:
        paths = words.choices(clean(str(each.path)) for each in alike)
        raise Refusal(
            _("Several campaigns are called “{name}”.", name=name),
            _("Give its path: {paths}.", paths=paths),
        )
    if alike:
        return alike[0].path
    names = [each.name for each in every]
    # Suggest the names that it begins, or else those that it may be a typing slip for.
    close = fitting(name, names) or near(name, names)
    if close:
        hint = _("Did you mean {choices}?", choices=words.choices(f"“{each}”" for each in close))
        raise Refusal(_("No campaign is called “{name}”.", name=name), hint)
    return None


def veillee_folder() -> Path:
    return user_documents_path() / "Veillée"


def home_of(name: str) -> Path:
    """Where a campaign goes that is given only a name."""
    from pathvalidate import sanitize_filename

    folder = veillee_folder()
    with suppress(OSError):  # if this fails, creating the campaign reports it
        folder.mkdir(parents=True, exist_ok=True)
    file_name = sanitize_filename(name, " ", "universal", max_len=200).strip() or "campaign"
    return folder / f"{file_name}{ENDING}"
