"""`veillee rebuild`: work the snapshots and the search index out again, from the log."""

from pathlib import Path

import click

from tracker import features
from tracker.cli.arguments import file_argument
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import ngettext, speaking
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("rebuild")
@file_argument
def command(file: Path) -> None:
    PROGRESS.arm()  # a progress bar appears if the work takes long
    features.load()
    with Campaign.open(file, progress=PROGRESS) as campaign:
        upkeep.rebuild(campaign)
        with speaking(campaign.state.language):
            count = campaign.story.length
            Screen().show([ngettext("Replayed {n} entry.", "Replayed {n} entries.", count)])
