"""What an attack's card is opened with, beyond its fields' defaults: how its attacker last struck.

A target is no default, since a line that names none must ask for one. A card shows it beforehand.
"""

from attrs import evolve

from events.rolls import Approach
from replay.state import Character, State
from tracker.engine.campaign.story import Story
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.side_fields import character_called
from tracker.features.strikes.rules import Strike
from tracker.language.drafts.draft import Draft, Value

LOOKED_BACK = 60  # entries: about two rounds of a large fight


def as_last_time(story: Story, state: State, draft: Draft) -> Draft:
    """Give an attack with no target the one whom its attacker last attacked, if still standing.

    A strike, the attack of a game that has none of its own, also gets its traits and its number.
    """
    if draft.command != "attack" or "target" in draft.values or draft.holder:
        return draft
    attacker = character_called(state, draft.one("who"))
    last = _last_attack(story, attacker) if attacker else None
    if attacker is None or last is None:
        return draft
    values: dict[str, Value] = {}
    if isinstance(last, Strike):
        values |= _traits("traits", attacker, last.approaches[0])
    target = state.characters.get(last.about[-1])
    if target and _may_be_attacked_again(state, target):
        values["target"] = (target.name,)
        if isinstance(last, Strike):
            values |= _defence(last, target)
    return evolve(draft, values=values | draft.values)


def _last_attack(story: Story, attacker: Character) -> Roll | Strike | None:
    """Their latest that was no secret, if it is recent."""
    for depth in range(story.length, max(0, story.length - LOOKED_BACK), -1):
        request = story.entry_at(depth).request
        if isinstance(request, Roll) and request.kind != "attack":
            continue
        if not isinstance(request, Roll | Strike) or request.secret:
            continue
        if request.about[0] == attacker.id:
            return request
    return None


def _may_be_attacked_again(state: State, target: Character) -> bool:
    has_withdrawn = state.fight is not None and target.id in state.fight.withdrawn
    return target.state == "ok" and not target.secret and not has_withdrawn


def _defence(strike: Strike, victim: Character) -> dict[str, Value]:
    """What that strike was made against: the victim's own traits, or else any number."""
    if len(strike.approaches) > 1:
        return _traits("their_traits", victim, strike.approaches[1])
    return {} if strike.target is None else {"difficulty": (str(strike.target),)}


def _traits(field: str, character: Character, approach: Approach) -> dict[str, Value]:
    """The value of a field of traits, if they were used and are still on the sheet."""
    traits = tuple(trait for trait in (approach.base, approach.trait) if trait)
    are_still_theirs = all(trait in character.traits for trait in traits)
    return {field: traits} if traits and are_still_theirs else {}
