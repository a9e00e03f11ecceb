"""Opening the campaign that a subcommand works on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from events.ids import EntryId
from tracker import features, notices, shelf
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.story import Story
from tracker.views.lines import ALERT, Line
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen
from tracker.voice import voiced


@contextmanager
def opened(
    file: Path,
    is_played: bool | None = False,
    is_for_status: bool = False,
    access: Literal["write", "look"] = "write",
) -> Iterator[Campaign]:
    """Open the campaign for a `with` block, in which everything is worded in its language.

    It is added to the shelf, which is this computer's list of campaigns. With `is_played=True` it
    also becomes the latest there. With `is_played=None` it is not added at all.

    `is_for_status` loads only the code that `status` needs, which is quicker.
    """
    PROGRESS.arm()  # a progress bar appears if the work takes long
    if is_for_status:
        features.load_for_status()
    else:
        features.load()
    with (
        Campaign.open(file, access, PROGRESS, reads_requests=not is_for_status) as campaign,
        voiced(campaign.state),
        # With `suspect_rows`, an unexpected error has the file checked for a damaged row.
        explained(file, suspect_rows=True),  # so that trouble with the file is in that language too
    ):
        if is_played is not None:
            shelf.remember(file, is_played)
        yield campaign


def show_notices(file: Path) -> None:
    """Print the campaign's notices to stderr, for a command with no prompt to show them."""
    PROGRESS.clear()
    Screen(sys.stderr).show([Line(each.text, ALERT) for each in notices.standing(file)])


def story_at(campaign: Campaign, entry: int | None) -> Story:
    """The story up to that entry, or all of it."""
    story = campaign.story
    if entry is None:
        return story
    return story.up_to(story.link_of(EntryId(entry)))
