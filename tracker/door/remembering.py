"""Filling in the form for an attack, from the same attacker's last one.

If Ana last attacked the jaguar, her Attack button opens with the jaguar chosen. The form holds a
draft: a command with some of its fields filled. The target is put in here, and is not that field's
default, since a typed line that names no target must ask for one.

An attack is stored as a `Roll` or, in a game with no attack rule of its own, as a `Strike`. Either
is `about` its attacker first, and its target last. An approach is the traits that one side rolls.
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
    """Give an attack with no target its attacker's last one, if that target is still fighting.

    After a `Strike`, the draft also gets the traits that were used, and what they were rolled
    against. A draft that has a `holder` is inside a `fix`, an `insert` or a `prep`, and is left as
    it is.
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
    """Return that character's latest attack that was not secret, if it is recent."""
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
    """What that strike was made against: the victim's own traits, or else a fixed target."""
    if len(strike.approaches) > 1:
        return _traits("their_traits", victim, strike.approaches[1])
    number_to_reach = strike.target
    return {} if number_to_reach is None else {"difficulty": (str(number_to_reach),)}


def _traits(field: str, character: Character, approach: Approach) -> dict[str, Value]:
    """The value of a field of traits, if they were used and are still on the sheet."""
    traits = tuple(trait for trait in (approach.base, approach.trait) if trait)
    are_still_theirs = all(trait in character.traits for trait in traits)
    return {field: traits} if traits and are_still_theirs else {}
