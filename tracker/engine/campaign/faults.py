"""Putting trouble with a campaign file into words. Each message comes with a way out."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from events.codec import Unreadable
from store import audit
from store.errors import Problem, StoreError, diagnosed, querying
from tracker.i18n import N_, _
from tracker.refusal import Refusal

_SALVAGE = N_("`{salvage}` makes a sound copy of all that can be read, and says what is lost.")
_WORDING: dict[Problem, tuple[str, str]] = {
    "missing": (
        N_("There is no campaign at {path}."),
        N_("Check the path. `veillee new` creates one."),
    ),
    "exists": (N_("{path} already exists, and was left as it is."), N_("Choose another name.")),
    "foreign": (
        N_("{path} is not a Veillée campaign."),
        N_("Check the path. `veillee new` creates one. If it was one, try `{salvage}`."),
    ),
    "damaged": (N_("{path} is damaged or cut short, and was left as it is."), _SALVAGE),
    "cache": (
        N_("A cache in {path} is damaged. The log is whole, and nothing was changed."),
        N_("`{rebuild}` mends it, and loses nothing."),
    ),
    "interrupted": (
        N_("A crash interrupted a line in {path}, and it can't be taken back from here."),
        N_("Allow writing to the file and its folder, then run `{status}`; or run `{salvage}`."),
    ),
    "newer": (
        N_("{path} was written by a newer Veillée."),
        N_("Upgrade Veillée to open it. If there is no newer one, try `{salvage}`."),
    ),
    "locked": (
        N_("{path} is locked by another program. Nothing was changed."),
        N_("Close that program, then try again."),
    ),
    "full": (
        N_("Could not write to {path}: the disk is full or failing. Nothing was changed."),
        N_("Free some space, then try again."),
    ),
    "read_only": (
        N_("{path} is read-only. Nothing was changed."),
        N_("Allow writing to it and to its folder, or play on a copy: `veillee backup` makes one."),
    ),
    "replaced": (
        N_("{path} was moved or replaced while it was open. Nothing was changed."),
        N_("Leave, then open it again."),
    ),
    "unreachable": (
        N_("Could not open {path}."),
        N_("Check that its folder exists, and that you may read and write there."),
    ),
    "unexpected": (
        N_("SQLite could not use {path}, and says: {detail}. Nothing was changed."),
        N_("Try again, or on a local disk. If it goes on, `{salvage}` makes a fresh copy."),
    ),
}


@contextmanager
def explained(path: Path, suspect_rows: bool = False) -> Iterator[None]:
    """Turn any trouble with a campaign file into a Refusal.

    A damaged row can make any code fail, with a TypeError for instance. With `suspect_rows`, such
    an error makes us check the file. If its log is damaged, the GM is told so. If not, the error is
    our own bug, and is raised again.
    """
    try:
        with querying(path):
            yield
    except StoreError as error:
        problem = error.problem
        if problem in ("damaged", "unexpected"):
            problem = _examined(error.path, if_sound="unexpected", if_unknown=problem)
        raise refusal(problem, error.path, error.detail) from error
    except Unreadable as error:
        # A row that we can't decode, in a file that is sound, was written by a later release.
        raise refusal(_examined(path, if_sound="newer", if_unknown="damaged"), path) from error
    except (ArithmeticError, AttributeError, LookupError, TypeError) as error:
        if suspect_rows:
            problem = _examined(path, if_sound="unexpected", if_unknown="unexpected")
            if problem == "damaged":
                raise refusal("damaged", path) from error
        raise


def _examined(path: Path, if_sound: Problem, if_unknown: Problem) -> Problem:
    """Check the file, and return "damaged" or "cache" for the part of it that is broken.

    If nothing is broken, return `if_sound`. If the file can't even be checked, return `if_unknown`.
    """
    with suppress(StoreError), diagnosed(path):
        damage = audit.damage_at(path)
        if damage is None:
            return if_sound
        return "damaged" if damage.part == "log" else "cache"
    return if_unknown


def refusal(problem: Problem, path: Path, detail: str = "") -> Refusal:
    """The message for that problem, with a way out whose commands are ready to paste."""
    message, hint = _WORDING[problem]
    commands = {name: command_line(name, path) for name in ("rebuild", "status")}
    salvage = command_line("salvage", path, free_name(path, _("salvaged")))
    return Refusal(_(message, path=path, detail=detail), _(hint, salvage=salvage, **commands))


def free_name(path: Path, tag: str, ending: str = ".db") -> Path:
    """A name beside that file's which nothing has yet: `x-tag.db`, or else `x-tag-2.db`…"""
    name = path.parent / f"{path.stem}-{tag}{ending}"
    number = 1
    while os.path.lexists(name):
        number += 1
        name = path.parent / f"{path.stem}-{tag}-{number}{ending}"
    return name


def command_line(command: str, *paths: Path) -> str:
    """A `veillee` command on those files, as it can be pasted into any shell."""
    return " ".join(["veillee", command, *map(_for_a_shell, paths)])


def _for_a_shell(path: Path) -> str:
    """The path, in quotes if it holds more than letters, digits, dots, dashes and separators."""
    if re.fullmatch(r"[\w./\\:-]+", str(path)):
        return str(path)
    return f'"{path}"'
