"""`veillee salvage`: a sound campaign, made from a damaged one."""

from pathlib import Path

import click

from tracker.cli.arguments import PATH, file_argument
from tracker.i18n import _
from tracker.salvage import recovering
from tracker.salvage.account import account
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("salvage")
@file_argument
@click.argument("new", type=PATH, metavar=_("NEW"))
def command(file: Path, new: Path) -> None:
    PROGRESS.arm()  # a progress bar appears if the work takes long
    salvaged = recovering.salvage(file, new, PROGRESS)
    Screen().show(account(salvaged, file, new))
