"""The campaigns that were opened on this computer, so that they are found from any folder.

The list is only a convenience: it holds paths and times, and a failure to keep it is ignored.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from attrs import frozen
from platformdirs import user_documents_path, user_state_path

from replay.spelling import bare
from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean, fitting, near

ENDING = ".db"


@frozen
class Shelved:
    path: Path
    played_at: float  # real time; 0 for one that has only been looked at

    @property
    def name(self) -> str:
        return clean(self.path.name.removesuffix(ENDING))


def _folder() -> Path:
    return user_state_path("veillee", appauthor=False) / "campaigns"


def real(path: Path) -> Path:
    """On Windows, a link may resolve to a device's path, which pathlib and SQLite can't use."""
    return whole if (whole := path.resolve()).is_absolute() else path.absolute()


def key_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(real(path))).hexdigest()[:32]


def remember(path: Path, is_played: bool) -> None:
    """Each has a small file of its own, so that two programs never overwrite each other's."""
    with suppress(OSError):
        whole = os.fsencode(real(path))
        slip = _folder() / key_of(path)
        if path.suffix != ".bak" and (is_played or not slip.exists()):
            slip.parent.mkdir(0o700, parents=True, exist_ok=True)
            slip.write_bytes(b"%f %s" % (time.time() * is_played, whole))


def shelved() -> list[Shelved]:
    """Those that are still there, the latest first."""
    found = []
    for slip in _folder().glob("*"):
        with suppress(OSError, ValueError):
            at, whole = slip.read_bytes().split(b" ", 1)
            if (path := Path(os.fsdecode(whole))).is_file():
                found.append(Shelved(path, float(at)))
    return sorted(found, key=lambda each: (-each.played_at, each.name))


def latest() -> Path:
    if not (every := shelved()):
        raise Refusal(
            _("No campaign has been opened here yet."),
            _("`veillee` alone starts one. Or give a file."),
        )
    return every[0].path


def find(typed: Path) -> Path:
    """A real path wins. Otherwise it is a campaign's name, in this folder or in any other."""
    for path in (typed, Path(f"{typed}{ENDING}")):
        if os.path.lexists(path) and not path.is_dir():
            return path
    every, name = shelved(), clean(typed.name).removesuffix(ENDING)
    if typed.parent != Path():
        return typed
    alike = [each for each in every if bare(each.name) == bare(name)]
    if alike[1:]:
        paths = words.choices(clean(str(each.path)) for each in alike)
        raise Refusal(
            _("Several campaigns are called “{name}”.", name=name),
            _("Give its path: {paths}.", paths=paths),
        )
    names = [each.name for each in every]
    if not alike and (close := fitting(name, names) or near(name, names)):
        hint = _("Did you mean {choices}?", choices=words.choices(f"“{each}”" for each in close))
        raise Refusal(_("No campaign is called “{name}”.", name=name), hint)
    return alike[0].path if alike else typed


def home_of(name: str) -> Path:
    """Where a campaign goes that is given only a name."""
    from pathvalidate import sanitize_filename

    folder = user_documents_path() / "Veillée"
    with suppress(OSError):  # creating the campaign will say so
        folder.mkdir(parents=True, exist_ok=True)
    return (
        folder
        / f"{sanitize_filename(name, ' ', 'universal', max_len=200).strip() or 'campaign'}{ENDING}"
    )
