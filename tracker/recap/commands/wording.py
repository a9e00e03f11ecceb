"""Showing a recap at the prompt."""

from collections.abc import Iterator

from tracker.engine.campaign.campaign import Campaign
from tracker.recap import formats
from tracker.recap.build import Options, build_recap
from tracker.recap.commands.grammar import Previously, ShowRecap
from tracker.recap.previously import previously
from tracker.views.wording import looks


@looks
def show_recap(campaign: Campaign, action: ShowRecap) -> list[str]:
    built = build_recap(campaign, action.session, Options(full=action.full, gm=action.gm))
    return "".join(formats.text(built)).splitlines()


@looks
def show_previously(campaign: Campaign, action: Previously) -> Iterator[str]:
    return previously(campaign)
