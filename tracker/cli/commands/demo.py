"""`veillee demo`: the sample campaign.

A `Door` takes a typed line, plays it and gives the answer.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import click

from tracker.cli.arguments import PATH, lang_option
from tracker.cli.group import at_terminal
from tracker.cli.opening import opened
from tracker.door.door import Door, tool_dice
from tracker.door.script import show
from tracker.door.starting import create_demo
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _, speaking
from tracker.views.screen import Screen


@click.command("demo")
@click.argument("file", type=PATH, required=False, metavar=_("[FILE]"))
@lang_option
def command(file: Path | None, lang: str) -> None:
    """Make the sample campaign, show it, and open the prompt on it at a terminal.

    With no file, it is made in a temporary folder, and is not added to the list of campaigns.
    """
    with speaking(lang), tempfile.TemporaryDirectory(prefix="veillee-") as folder:
        path = file or Path(folder, "demo.db")
        create_demo(path, lang)
        is_played = True if file else None  # None keeps it off the list of campaigns
        with opened(path, is_played=is_played) as campaign:
            _introduce(campaign, is_kept=file is not None)
            if at_terminal():
                from tracker.prompt.prompt import Prompt

                Prompt(campaign, tool_dice()).run(greet=False)


def _introduce(campaign: Campaign, is_kept: bool) -> None:
    """Print its story and its status, then what to try."""
    door = Door(campaign, tool_dice())
    for line in ("recap all", "status"):
        show(door, partial(door.answer, line), Screen(), Screen(sys.stderr))
        Screen().show([""])
    closing = [_("Try `log`, `forecast` or `odds itz phy+lance vs 2`. `help` lists the rest.")]
    if not is_kept:
        closing.append(
            _("This sample is thrown away when you leave. `veillee new` starts your own.")
        )
    Screen().show(closing)
