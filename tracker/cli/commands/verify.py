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
    PROGRESS.arm()
    features.load()
    with Campaign.open(file, "look", PROGRESS) as campaign:
        tongue = language()
        # Any damage is for `verify` itself to place.
        with suppress(Refusal), explained(file, suspect_rows=True):
            tongue = campaign.state.language
        with speaking(tongue), explained(file, suspect_rows=True):
            upkeep.verify(campaign)
            Screen().show([_("All is well: the file, the log's checksums and the snapshots.")])
            show_notices(file)
