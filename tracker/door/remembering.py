"""What an attack's card is opened with, beyond its fields' defaults: the attacker's last target.

It is no default, since a line that names no target must ask for one. A card shows it beforehand.
"""

from tracker.engine.campaign.campaign import Campaign
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.side_fields import character_called
from tracker.features.strikes.rules import Strike
from tracker.language.drafts.draft import Draft
from tracker.voice import Voice

LOOKED_BACK = 60  # entries: about two rounds of a large fight


def with_last_target(campaign: Campaign, voice: Voice, draft: Draft) -> Draft:
    """Give an attack with no target the one whom its attacker last attacked, if still standing."""
    state = voice.state
    if draft.command != "attack" or "target" in draft.values or draft.holder:
        return draft
    attacker = character_called(state, draft.one("who"))
    if attacker is None or not attacker.stances:
        return draft
    story = campaign.story
    for depth in range(story.length, max(0, story.length - LOOKED_BACK), -1):
        roll = story.entry_at(depth).request
        is_attack = isinstance(roll, Strike) or (isinstance(roll, Roll) and roll.kind == "attack")
        if not (is_attack and roll.about[0] == attacker.id):
            continue
        target = state.characters.get(roll.about[-1])
        if target is None or target.state != "ok" or target.secret:
            return draft
        has_withdrawn = state.fight is not None and target.id in state.fight.withdrawn
        return draft if has_withdrawn else draft.filled("target", (target.name,))
    return draft
