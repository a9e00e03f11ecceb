"""What only one player's page shows: their sheet, their things, and what they may do.

`known` is the campaign's state as the players know it, with no secret. A gauge is a need such as
hunger. `lately` has the latest happenings, in words. The token is the secret part of the player's
link.
"""

import attrs
from attrs import frozen

from events.ids import CharacterId
from events.ruleset import Gauge
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.dice.notation import notation_of
from tracker.features.gear.burden import load_on
from tracker.features.gear.panels import load_text
from tracker.features.rolls.costs import cost_lines, in_a_word
from tracker.i18n import _
from tracker.recap import handout
from tracker.recap.model import Beat
from tracker.views import cards
from tracker.views.cards import Card
from tracker.voice import Voice, verb_of
from tracker.web import fitness
from tracker.web.lately import Lately, OwnNews
from tracker.web.plainly import why_it_went_so
from tracker.web.throws import Call, effort_of, request_to


@frozen
class Seat:
    """All that the template `seat.html` draws for one player."""

    card: Card  # their name and meters
    traits: dict[str, int]
    says: dict[str, str]  # by gauge, such as hunger: a word on how it stands
    costs: list[str]  # what their wounds and needs do to their rolls
    notes: list[str]  # the rest of the sheet
    load: str  # the weight that they carry
    things: list[tuple[str, str, int]]  # each one's key, name and count
    meals: list[tuple[str, str, list[str]]]  # each gauge's key and verb, and what restores it
    takers: list[str]  # the names of those whom they can hand something to
    plight: str  # that they are down, dead, away or gone from the fight, if so
    can_act: bool  # they may eat, drink and lose things
    can_give: bool
    request: Call | None  # the roll that the GM asks of them
    is_up: bool  # it is their turn
    news: list[OwnNews]
    moment: str  # the scene and the minute, which tell a piece of news from an earlier one like it
    result: Beat | None  # of their latest roll
    outcome: str  # who won it, and why
    effort: Call | None  # the reroll that they may make of it
    goes_again_on: int | None  # the face on which this game's first die is thrown again


def seat(campaign: Campaign, who: CharacterId, token: str, lately: Lately) -> Seat:
    """That player's own part of the page, from the state as the players know it."""
    known = campaign.known
    voice = Voice.of(known)
    character = known.characters[who]
    rolled, result = lately.own_rolls.get(who, (None, None))
    load = load_on(known, character)
    capacity = character.numbers.get("capacity", 0)
    plight = fitness.why_they_take_no_part(known, who)
    can_act = not fitness.why_they_cannot_act(known, who)
    meals = cards.meals_in_play(known) if can_act else ()
    has_the_turn = known.fight is not None and who in known.fight.actors
    return Seat(
        # Their things and their wounds are left off the card, since the page has them below.
        card=attrs.evolve(cards.card(voice, character), things=(), ills=()),
        traits=character.traits,
        says=in_a_word(voice, character),
        costs=cost_lines(voice, character),
        notes=handout.notes(voice, character, less=("load",)),
        load=words.capital(load_text(load, capacity)) if load or capacity else "",
        things=[(thing, voice.supply(thing), count) for thing, count in character.items.items()],
        meals=[(gauge.key, _button(gauge), what_restores(known, gauge)) for gauge in meals],
        takers=list(fitness.takers(known, who)),
        plight=plight,
        can_act=can_act,
        can_give=not plight,
        request=request_to(campaign, who, token),
        is_up=has_the_turn and not plight,
        news=_news(known, who, lately),
        moment=f"{known.scene.number} {known.clock}",
        result=result,
        outcome=why_it_went_so(lately.voice, rolled, who) if rolled else "",
        effort=effort_of(campaign, who, token, rolled) if rolled else None,
        goes_again_on=notation_of(known).goes_again_on,
    )


def _news(known: State, who: CharacterId, lately: Lately) -> list[OwnNews]:
    """What has just befallen them. A request withdrawn is no news once there is a new one."""
    news = lately.own.get(who, [])
    if who in known.asks:
        return [each for each in news if each.kind != "withdrawn"]
    return list(news)


def what_restores(known: State, gauge: Gauge) -> list[str]:
    """The keys of the things that may be eaten or drunk for that gauge."""
    return [*known.menus.get(gauge.key, ()), gauge.supply_key or ""]


def _button(gauge: Gauge) -> str:
    """The label of the button that restores that gauge, such as "Eat".

    French gives a button the infinitive, which a ruleset does not hold.
    """
    infinitives = {"eat": _("Eat"), "drink": _("Drink")}
    return infinitives.get(gauge.meal or "") or words.capital(verb_of(gauge))
