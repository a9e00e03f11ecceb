"""`veillee replay`: step through the past at a terminal, or else print it."""

from pathlib import Path

import click

from tracker.cli.arguments import file_argument, session_option
from tracker.cli.group import at_terminal
from tracker.cli.opening import opened
from tracker.i18n import _
from tracker.prompt import reel
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("replay")
@file_argument
@session_option
def command(file: Path, session: int | str | None) -> None:
    with opened(file, access="look") as campaign:  # nothing is written to it
        PROGRESS.clear()
        if not campaign.story.length:
            Screen().show([_("Nothing has been played yet.")])
        elif at_terminal():
            from tracker.prompt.viewer import Viewer

            start, _end = reel.session_span(campaign, session)
            Viewer(campaign, start).run()
        else:
            Screen().show(reel.printed(campaign, session))
