"""A Système 33 character's experience (PE), and what it has bought, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections.abc import Iterator

import attrs

from replay.state import Character
from tracker.games.systeme33.dice import impact_of, is_systeme33
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel("keys")
def experience(voice: Voice, character: Character) -> Iterator[Item]:
    """Give a sheet's Impact (damage) and PE. In another game, both keys are there but empty."""
    is_this_game = is_systeme33(voice.state)
    yield Item("impact", impact_of(character) if is_this_game else None)
    if not (character.player and is_this_game):
        yield Item("xp")
        return
    left = character.numbers.get("xp", 0)
    spent = sum(bought.paid for bought in character.ledger)
    line = _(
        "PE: {left} ({earned} earned, {spent} spent)", left=left, earned=left + spent, spent=spent
    )
    acts = (Act(Draft.of("xp", who=character.name)), Act(Draft.of("raise", who=character.name)))
    yield Item("xp", left, detail=line, acts=acts)


@panel("list")
def ledger(voice: Voice, character: Character) -> Iterator[Item]:
    """List what a player character has bought with PE."""
    if not character.player:
        return
    for position, bought in enumerate(character.ledger):
        purchase = attrs.asdict(bought)
        line = _("{trait} {value}, for {paid} PE", **purchase)
        yield Item(key=str(position), value=purchase, detail=f"  {line}")
