"""The `veillee` shell command."""

import gc
import gettext
import os
import sys

from tracker import i18n
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen, prepare_streams


def main() -> None:
    gc.set_threshold(50_000)  # events form no cycles, so frequent collections only cost time
    prepare_streams()
    # The language comes first: click reads help texts as its commands are defined, and takes its
    # own messages from gettext's default domain.
    i18n.speak(i18n.system_language())
    gettext.bindtextdomain(i18n.DOMAIN, i18n.LOCALES)
    gettext.textdomain(i18n.DOMAIN if i18n.language() == "fr" else "messages")
    from tracker.cli import looking, playing, upkeep
    from tracker.cli.group import veillee

    for module in (playing, looking, upkeep):
        for command in module.COMMANDS:
            veillee.add_command(command)
    try:
        veillee(prog_name="veillee")
    except Refusal as refusal:
        Screen(sys.stderr).refuse(refusal)
        sys.exit(1)
    except OSError:  # the campaign's own troubles are refusals, so this is the output's
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        hint = _("Check that its disk has room. Whatever was played is stored.")
        Screen(sys.stderr).refuse(Refusal(_("Could not write the output."), hint))
        sys.exit(1)
    finally:
        PROGRESS.clear()
        gc.freeze()  # and so does one more on the way out
