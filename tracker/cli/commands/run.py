"""`veillee run`: play a script, which is a text file of lines. All of it is stored, or none.

A `Door` takes a typed line, plays it and gives the answer.
"""

import io
import shutil
import sys
from pathlib import Path

import click

from tracker.cli.arguments import (
    PATH,
    file_argument,
    seed_option,
)
from tracker.cli.opening import opened, show_notices
from tracker.door.door import Door, tool_dice
from tracker.door.script import read_script, run_script
from tracker.i18n import _
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("run")
@file_argument
@click.argument("script", type=PATH)
@seed_option
@click.option("--quiet", "-q", is_flag=True, help=_("Don't print the answers."))
def command(file: Path, script: Path, seed: int | None, quiet: bool) -> None:
    # Answers are held back until the whole script is stored.
    held = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with opened(file, is_played=True) as campaign:
        show_notices(file)
        door = Door(campaign, tool_dice(seed))
        answers = None if quiet else Screen(held)
        run_script(door, read_script(script), answers)
        backup = door.keep_backup()  # one is due if the script ended a session
    PROGRESS.clear()
    held.seek(0)
    shutil.copyfileobj(held, sys.stdout)
    Screen().show(backup)
