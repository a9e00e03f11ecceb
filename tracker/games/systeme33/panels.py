"""The panels of a Système 33 character's experience points (PE), and of what they have bought.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `detail` is its line on a sheet, and its `acts` are its buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

import attrs

from replay.state import Character
from tracker.games.systeme33.dice import impact_of, is_systeme33
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="keys")
def experience(voice: Voice, character: Character) -> Iterator[Item]:
    """Give a sheet's Impact (damage) and PE. In another game, both keys are there but empty."""
    is_this_game = is_systeme33(voice.state)
    yield Item(key="impact", value=impact_of(character) if is_this_game else None)
    if not (character.player and is_this_game):
        yield Item(key="xp")
        return
    left = character.numbers.get("xp", 0)
    spent = sum(bought.paid for bought in character.ledger)
    line = _(
        "PE: {left} ({earned} earned, {spent} spent)", left=left, earned=left + spent, spent=spent
    )
    acts = (Act(Draft.of("xp", who=character.name)), Act(Draft.of("raise", who=character.name)))
    yield Item(key="xp", value=left, detail=line, acts=acts)


@panel(json="list")
def ledger(voice: Voice, character: Character) -> Iterator[Item]:
    """List what a player character has bought with PE."""
    if not character.player:
        return
    for position, bought in enumerate(character.ledger):
        purchase = attrs.asdict(bought)
        line = _("{trait} {value}, for {paid} PE", **purchase)
        yield Item(key=str(position), value=purchase, detail=f"  {line}")
