"""`veillee screen`: start the GM's screen, or find the one that is running."""

from pathlib import Path

import click

from tracker import shelf
from tracker.cli.arguments import seed_option
from tracker.cli.opening import opened
from tracker.door.starting import latest_language
from tracker.gm_screen import access, running, serving
from tracker.i18n import _, speaking
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen

BROWSER_SECONDS = 5  # for one to be launched, before this program ends


@click.command("screen")
@click.argument("file", nargs=-1, metavar=_("[FILE]"))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=_("By default, 8133."))
@click.option("--no-open", is_flag=True, help=_("Only print its link."))
@click.option("--lan", is_flag=True, help=_("Let in your tablet, from the room's network."))
@seed_option
def command(
    file: tuple[str, ...], port: int | None, no_open: bool, lan: bool, seed: int | None
) -> None:
    """Open the GM's screen, a page in the browser, and serve it unless another program does.

    With `--seed` it always starts a server of its own, since one that is running has other dice.
    """
    path = shelf.find(Path(" ".join(file))) if file else None
    if path:
        with opened(path, is_played=True):  # a crash is rolled back, and a bad file refused
            PROGRESS.clear()
    with speaking(latest_language()):
        access.token()  # make the key of its link now, to refuse at once if that can't be saved
        # This gives the port of a screen that is already running, or else a socket to listen on.
        with running.claimed(port, lan, is_shared=seed is None) as found:
            if isinstance(found, int):
                link = serving.link(found, lan, path)
                Screen().show([*serving.invitation(link, lan), _("It was already running.")])
                if not no_open:
                    serving.open_in_browser(link).join(BROWSER_SECONDS)
            else:
                own_port = found.getsockname()[1]
                link = serving.link(own_port, lan, path)
                how_to_stop = _("Quit on its page, or Ctrl-C here, stops it.")
                Screen().show([*serving.invitation(link, lan), how_to_stop])
                if not no_open:
                    serving.open_in_browser(link)
                serving.run(found, lan, path, seed)
