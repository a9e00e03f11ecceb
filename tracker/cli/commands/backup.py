"""`veillee backup`: a checked copy of the file."""

from pathlib import Path

import click

from tracker.cli.arguments import PATH, file_argument
from tracker.cli.opening import opened
from tracker.engine.campaign import upkeep
from tracker.i18n import _
from tracker.text import clean
from tracker.views.screen import Screen


@click.command("backup")
@file_argument
@click.argument("destination", type=PATH, metavar=_("DEST"))
def command(file: Path, destination: Path) -> None:
    with opened(file) as campaign:
        upkeep.copy(campaign, destination)
        Screen().show([_("Written to {path}.", path=clean(str(destination)))])
