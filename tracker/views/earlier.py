"""Wording an earlier moment of the story.

A `Voice` is a state of the campaign, with the names and terms in which to word it.
"""

import attrs

from events.ids import Id
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.voice import Voice


def voice_at(campaign: Campaign, story: Story) -> Voice:
    """Return the voice for the end of an earlier story.

    It uses the names of that time, and today's for anyone who had left by then.
    """
    then = Voice.of(story.end.state)

    def name(who: Id) -> str:
        if who in then.state.characters:
            return then.name(who)
        return campaign.name_of(who)

    return attrs.evolve(then, name=name)
