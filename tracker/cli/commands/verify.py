"""`veillee verify`: check a file, and change nothing."""

from contextlib import suppress
from pathlib import Path

import click

from tracker import features
from tracker.cli.arguments import file_argument
from tracker.cli.opening import show_notices
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.i18n import _, language, speaking
from tracker.refusal import Refusal
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen


@click.command("verify")
@file_argument
def command(file: Path) -> None:
    """Check the file, and answer in the campaign's own language if that can be read.

    `explained` turns any trouble with the file into a refusal, which is worded for the GM.
    """
    PROGRESS.arm()  # a progress bar appears if the work takes long
    features.load()
    with Campaign.open(file, access="look", progress=PROGRESS) as campaign:
        tongue = language()
        # Damage is ignored here, since `verify` will find it too, and can say where it begins.
        with suppress(Refusal), explained(file, suspect_rows=True):
            tongue = campaign.state.language
        with speaking(tongue), explained(file, suspect_rows=True):
            upkeep.verify(campaign)
            Screen().show([_("All is well: the file, the log's checksums and the snapshots.")])
            show_notices(file)
