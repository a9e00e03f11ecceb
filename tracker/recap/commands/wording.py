"""Showing a recap at the prompt. The teller is loaded only then."""

from collections.abc import Iterator

from tracker.engine.campaign.campaign import Campaign
from tracker.recap.commands.grammar import Previously, ShowRecap
from tracker.views.wording import looks


@looks
def show_recap(campaign: Campaign, action: ShowRecap) -> list[str]:
    from tracker.recap import formats
    from tracker.recap.build import Options, build_recap

    built = build_recap(campaign, action.session, Options(full=action.full, gm=action.gm))
    return "".join(formats.text(built)).splitlines()


@looks
def show_previously(campaign: Campaign, action: Previously) -> Iterator[str]:
    from tracker.recap.previously import previously

    return previously(campaign)
