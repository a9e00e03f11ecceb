"""What only one player's page shows: their sheet, their things, and what they may do."""

import attrs
from attrs import frozen

from events.ids import CharacterId
from events.ruleset import Gauge
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.dice.notation import notation_of
from tracker.features.gear.burden import load_on
from tracker.features.gear.wording import load_text
from tracker.i18n import _
from tracker.recap import handout
from tracker.recap.model import Beat
from tracker.views import cards
from tracker.views.cards import Card
from tracker.voice import Voice, verb_of
from tracker.web.lately import Lately
from tracker.web.throws import Call, effort_of, request_to


@frozen
class Seat:
    card: Card
    traits: dict[str, int]
    notes: list[str]  # the rest of the sheet
    load: str
    things: list[tuple[str, str, int]]  # each one's key, name and count
    meals: list[tuple[str, str, str | None]]  # each gauge's key, verb and supply
    takers: list[str]
    request: Call | None
    result: Beat | None  # of their latest roll
    effort: Call | None
    goes_again_on: int | None


def seat(campaign: Campaign, who: CharacterId, token: str, lately: Lately) -> Seat:
    known, voice = campaign.known, Voice.of(campaign.known)
    character = known.characters[who]
    rolled, result = lately.own_rolls.get(who, (None, None))
    load, capacity = load_on(known, character), character.numbers.get("capacity", 0)
    meals = () if character.dead else known.ruleset.meals.values()
    return Seat(
        attrs.evolve(cards.card(voice, character), things=()),
        character.traits,
        handout.notes(voice, character, less=("load", "wounds", "conditions")),
        words.capital(load_text(load, capacity)) if load or capacity else "",
        [(thing, voice.supply(thing), count) for thing, count in character.items.items()],
        [(gauge.key, _button(gauge), gauge.supply_key) for gauge in meals],
        [other.name for other in known.seen_from(known.band_of(who).id).fed if other.id != who],
        request_to(campaign, who, token),
        result,
        effort_of(campaign, who, token, rolled) if rolled else None,
        notation_of(known).goes_again_on,
    )


def _button(gauge: Gauge) -> str:
    """French gives a button the infinitive, which a ruleset does not hold."""
    infinitives = {"eat": _("Eat"), "drink": _("Drink")}
    return infinitives.get(gauge.meal or "") or words.capital(verb_of(gauge))
