"""`veillee shortcut`: a launcher on the desktop."""

import click

from tracker.cli.launchers import put_on_the_desktop
from tracker.i18n import _
from tracker.text import clean
from tracker.views.screen import Screen


@click.command("shortcut")
def command() -> None:
    path = clean(str(put_on_the_desktop()))
    Screen().show([_("Made {path}. A double click on it opens the screen.", path=path)])
