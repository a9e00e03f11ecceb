"""Carrying out the `discord` command, which gives a campaign its channel or takes it away.

`@looks` registers the function for a command that leaves the campaign's story as it is.
"""

from tracker.discord.commands.grammar import PostToDiscord
from tracker.engine.campaign.campaign import Campaign
from tracker.views.wording import looks


@looks
def post_to_discord(campaign: Campaign, action: PostToDiscord) -> list[str]:
    from tracker.discord.answering import carry_out  # it loads all that posting needs

    return carry_out(campaign, action)
