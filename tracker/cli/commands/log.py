"""`veillee log`: every line of play (an entry), or those that some words find."""

import sys
from itertools import chain
from pathlib import Path

import click

from tracker.cli.arguments import file_argument, json_option
from tracker.cli.opening import opened
from tracker.features.looking import search
from tracker.i18n import _
from tracker.views.journal import Whereabouts, entry_json, entry_line, made_by
from tracker.views.screen import Screen


@click.command("log")
@file_argument
@click.argument("words", nargs=-1, metavar=_("[WORDS]..."))
@json_option
def command(file: Path, words: tuple[str, ...], as_json: bool) -> None:
    """Print the entries one by one, as text or as JSON, so a long log is never held in memory."""
    with opened(file) as campaign:
        found = search.entries(campaign, " ".join(words))
        first = next(found, None)
        if first is None:
            if words:
                Screen(sys.stderr).show([_("No entry matches.")])
            return
        lines = chain([first], found)
        where = Whereabouts(campaign).of  # gives the session and the place of a line
        screen = Screen()
        if as_json:
            for line in lines:
                screen.write_all(entry_json(line, made_by(campaign, line.entry), where(line)))
        else:
            screen.show(entry_line(campaign, line, where(line)) for line in lines)
