"""`veillee fork`: a new campaign, with this one's story up to an entry."""

from pathlib import Path

import click

from tracker.cli.arguments import PATH, at_option, file_argument
from tracker.cli.opening import opened, story_at
from tracker.engine.campaign import upkeep
from tracker.i18n import NN_, _, ngettext
from tracker.text import clean
from tracker.views.screen import Screen


@click.command("fork")
@file_argument
@click.argument("new", type=PATH, metavar=_("NEW"))
@at_option
def command(file: Path, new: Path, at: int | None) -> None:
    with opened(file) as campaign:
        story = story_at(campaign, at)
        upkeep.fork(campaign, new, story.tip)
        created = NN_("Created {path}, with {n} entry.", "Created {path}, with {n} entries.")
        Screen().show([ngettext(*created, story.length, path=clean(str(new)))])
