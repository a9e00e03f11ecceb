"""Showing a recap at the prompt.

Each function imports what it needs when it is called, so that other commands start without it.

A `Look` is a line that shows something and changes nothing. `@looks` registers the function that
carries one out.
"""

from collections.abc import Iterator

from attrs import frozen

from tracker.engine.campaign.campaign import Campaign
from tracker.language.actions import Look
from tracker.views.wording import looks


@frozen
class ShowRecap(Look):
    """What a `recap` line asks for."""

    session: int | str | None  # a session's number, "all", or None for the latest
    full: bool  # with every roll, and the bookkeeping
    gm: bool  # with the secrets


@looks
def show_recap(campaign: Campaign, action: ShowRecap) -> list[str]:
    """Return the recap as lines of plain text."""
    from tracker.recap import formats
    from tracker.recap.build import Options, build_recap

    built = build_recap(campaign, action.session, Options(full=action.full, gm=action.gm))
    return "".join(formats.text(built)).splitlines()


def show_previously(campaign: Campaign) -> Iterator[str]:
    """Yield the few lines to read aloud when a session opens."""
    from tracker.recap.previously import previously

    return previously(campaign)
