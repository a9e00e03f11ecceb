"""`veillee discord`: post whatever the campaign's channel lacks."""

from pathlib import Path

import click

from tracker.cli.arguments import file_argument
from tracker.cli.opening import opened
from tracker.discord import feed
from tracker.views.screen import Screen


@click.command("discord")
@file_argument
def command(file: Path) -> None:
    with opened(file) as campaign:
        Screen().show([feed.catch_up(campaign)])
