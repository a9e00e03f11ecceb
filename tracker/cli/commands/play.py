"""`veillee play`: the prompt, or lines from a pipe.

A `Door` takes a typed line, plays it and gives the answer. `tool_dice` are the dice that Veillée
rolls itself.
"""

import sys
from functools import partial
from pathlib import Path

import click

from tracker.cli.arguments import latest_argument, seed_option
from tracker.cli.group import at_terminal
from tracker.cli.opening import opened, show_notices
from tracker.discord import running
from tracker.door.door import Door, tool_dice
from tracker.door.news import TROUBLES
from tracker.door.script import play_piped, show
from tracker.i18n import LANGUAGES, _
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("play")
@latest_argument
@seed_option
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=_("Answer in that language from now on."),
)
def command(file: Path, seed: int | None, lang: str | None) -> None:
    play(file, seed, lang)


def play(file: Path, seed: int | None = None, lang: str | None = None) -> None:
    """Open the prompt at a terminal. Otherwise play standard input, and fail if a line did."""
    with opened(file, is_played=True) as campaign:
        PROGRESS.clear()
        if lang not in (None, campaign.state.language):
            door = Door(campaign, tool_dice())
            show(door, partial(door.answer, f"lang {lang}"), Screen(), Screen(sys.stderr))
        # Post to the campaign's Discord channel, if it has one. Any trouble is queued for the GM.
        running.start(campaign, TROUBLES.put)
        if at_terminal():
            from tracker.prompt.prompt import Prompt

            Prompt(campaign, tool_dice(seed)).run()
        elif sys.stdin:
            show_notices(file)
            door = Door(campaign, tool_dice(seed))
            all_were_played = play_piped(door, sys.stdin.buffer, Screen(), Screen(sys.stderr))
            sys.exit(0 if all_were_played else 1)
