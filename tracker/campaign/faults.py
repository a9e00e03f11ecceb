"""Trouble with a file, in words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.codec import Unreadable
from store.errors import Problem, StoreError, querying
from tracker.i18n import N_, _
from tracker.refusal import Refusal

_WORDING: dict[Problem, tuple[str, str]] = {
    "missing": (
        N_("There is no campaign at {path}."),
        N_("Check the path. `veillee new` creates one."),
    ),
    "exists": (N_("{path} already exists, and was left as it is."), N_("Choose another name.")),
    "foreign": (
        N_("{path} is not a Veillée campaign."),
        N_("Check the path. `veillee new` creates one."),
    ),
    "damaged": (
        N_("{path} is damaged or cut short, and was left as it is."),
        N_("`veillee verify` says where. Each `end` left a .bak copy beside it."),
    ),
    "newer": (N_("{path} was written by a newer Veillée."), N_("Upgrade Veillée to open it.")),
    "older": (
        N_("{path} was written by an older Veillée."),
        N_("Open it once with `veillee play` to bring it up to date."),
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
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn any trouble with a campaign file into a Refusal."""
    try:
        with querying(path):
            yield
    except StoreError as error:
        raise _refusal(error.problem, error.path) from error
    except Unreadable as error:
        raise _refusal("damaged", path) from error


def _refusal(problem: Problem, path: Path) -> Refusal:
    message, hint = _WORDING[problem]
    return Refusal(_(message, path=path), _(hint))
