"""The `veillee` shell command.

This file and `group.py` import very little, so that `--help` and `--version` answer at once.
"""

import errno
import gc
import gettext
import os
import sys

from tracker import i18n
from tracker.cli.streams import prepare_streams
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.progress import PROGRESS

# The errors of writing to a pipe whose reader has gone, as in `veillee log | head`.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def main() -> None:
    gc.set_threshold(200_000)  # events form no cycles, so frequent collections only cost time
    prepare_streams()
    with i18n.speaking(i18n.system_language()):
        _run()


def _run() -> None:
    # The language comes first: click reads help texts as its commands are defined, and takes its
    # own messages from gettext's default domain, in the language that the environment names.
    os.environ["LANGUAGE"] = i18n.language()
    gettext.bindtextdomain(i18n.DOMAIN, i18n.LOCALES)
    gettext.textdomain(i18n.DOMAIN)

    from tracker.cli.group import veillee

    try:
        # On Windows, click would otherwise take a name such as `p[1].db` for a wildcard pattern.
        veillee(prog_name="veillee", windows_expand_args=False)
    except Refusal as refusal:
        _explain(refusal)
        sys.exit(1)
    except OSError as error:
        # Trouble with the campaign's file comes as a Refusal, so this error came from printing.
        # Discard what is left to print, or Python would fail on it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _CLOSED_PIPE:
            message = _("Could not write the output: {why}.", why=error.strerror or error)
            hint = _("Check where it goes. Whatever was played is stored.")
            _explain(Refusal(message, hint))
        sys.exit(1)
    finally:
        PROGRESS.clear()
        gc.freeze()  # this spares Python one last garbage collection as it exits


def _explain(refusal: Refusal) -> None:
    from tracker.views.screen import Screen

    Screen(sys.stderr).refuse(refusal)
