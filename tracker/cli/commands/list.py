"""`veillee list`: the campaigns that this computer knows of, and where their files are."""

import click

from tracker import shelf
from tracker.cli.choosing import shelf_lines
from tracker.i18n import _
from tracker.text import clean
from tracker.views.lines import QUIET, Line
from tracker.views.screen import Screen


@click.command("list")
def command() -> None:
    campaigns = shelf.shelved()
    if not campaigns:
        Screen().show([_("No campaign has been opened here yet.")])
        return
    Screen().show([*shelf_lines(campaigns), ""])
    for number, campaign in enumerate(campaigns, start=1):
        Screen().show([Line(f"{number}  {clean(str(campaign.path))}", QUIET)])
