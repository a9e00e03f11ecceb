"""The dice that a player's page tells them to throw: for a roll that the GM asks, or for a reroll.

This is the one place where a page draws on the GM's state, since secrets change pools of dice. What
leaves it is a pool as the players see it, and the dice that they believe it has.

A pool is the dice that one side throws. Its `sizing` is what made them: traits, and wounds, each of
which turns a die into a d4. The token is the secret part of the player's link. `known` is the
campaign's state as the players know it, with no secret. A `Voice` is a state of the campaign, with
the names and terms in which to word it.
"""

import hmac

import attrs
from attrs import frozen

from events.ids import CharacterId
from events.rolls import Pool, Rolled
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.features.asks.panels import terms_text
from tracker.features.asks.rules import roll_for
from tracker.features.dice.rules import notation
from tracker.features.effort.availability import is_available
from tracker.features.effort.rules import spends_a_point
from tracker.features.game import game_of
from tracker.features.rolls.rules import set_up
from tracker.features.rolls.sight import as_seen
from tracker.features.rolls.wording import made_of
from tracker.i18n import _
from tracker.voice import Voice
from tracker.web import fitness
from tracker.web.plainly import how_it_is_won, what_it_offers


@frozen
class Throwing:
    """One pool to throw."""

    text: str  # what makes it
    dice: tuple[int, ...]  # the sides of each
    named: str  # such as "2d8 + 1d4"
    how: str = ""  # how the roll is won


@frozen
class Call:
    """A roll that a player may make now."""

    stamp: str  # changes with anything that would make an answer to it stale
    title: str
    why: str  # what it is for, or what it costs
    plain: Throwing  # what they throw with no Dilemme
    offer: str = ""  # any Dilemme, in words: one more die, for a price
    accepted: Throwing | None = None  # what they throw if they accept it


def _stamp(token: str, *parts: object) -> str:
    """Return a short hash of those parts, by which a later tap shows which roll it answers.

    The parts hold entries' numbers, from which a player could count the secret entries. So the hash
    is keyed with the token.
    """
    return hmac.new(token.encode(), repr(parts).encode(), "sha256").hexdigest()[:20]


def _throwing(voice: Voice, pool: Pool) -> Throwing:
    """Turn a pool from the GM's state into what the player is shown, with no secret in it."""
    dice = _dice_as_they_believe(voice.state, pool)
    shown = attrs.evolve(as_seen(pool), dice=dice)
    return Throwing(text=made_of(voice, shown), dice=dice, named=notation(dice))


def _dice_as_they_believe(state: State, pool: Pool) -> tuple[int, ...]:
    """The pool's dice, as if no secret wound had turned a d8 into a d4."""
    wounds = [term for term in pool.sizing if term.kind == "d4"]
    if not any(term.secret for term in wounds):
        return pool.dice
    traits = [term for term in pool.sizing if term.kind != "d4"]
    known_wounds = [term for term in wounds if not term.secret]
    return game_of(state).pool(pool.who, traits, known_wounds).dice


def request_to(campaign: Campaign, who: CharacterId, token: str) -> Call | None:
    """The roll that the GM has asked of that player, if there is one and they may make it."""
    voice = Voice.of(campaign.known)
    asked = campaign.known.asks.get(who)
    if not (asked and fitness.may_answer(campaign.known, asked)):
        return None
    own_side = tuple(approach for approach in asked.terms.approaches if approach.who == who)

    def throwing(accepts: bool) -> Throwing:
        """What they would throw, with the Dilemme's die if they accept it, or else without."""
        roll = attrs.evolve(roll_for(asked.terms, accepts), approaches=own_side)
        _stakes, pools = set_up(campaign.state, roll)
        pool = pools[0]  # the only one, since the roll was cut down to their own side
        return attrs.evolve(_throwing(voice, pool), how=how_it_is_won(voice, asked, as_seen(pool)))

    offer = asked.terms.dilemme
    plain = throwing(accepts=False)
    accepted = throwing(accepts=True) if offer else None
    return Call(
        stamp=_stamp(token, asked, plain.dice, accepted.dice if accepted else None),
        title=terms_text(voice, asked),
        why=asked.terms.why,
        plain=plain,
        offer=what_it_offers(voice, offer) if offer else "",
        accepted=accepted,
    )


def effort_of(campaign: Campaign, who: CharacterId, token: str, seen: Rolled) -> Call | None:
    """The Effort (a reroll) that they may make on `seen`, the latest roll that they saw, if any.

    Whether they still have one to make is judged as the players know it.
    """
    known = campaign.known
    are_all_there = all(side in known.characters for side in seen.about)
    if not are_all_there or not fitness.may_make_an_effort(known, who):
        return None
    character = known.characters[who]
    if not is_available(known, character) or known.session.ended:
        return None
    if spends_a_point(known, character):
        cost = _("It costs an effort point.")
    else:
        cost = _("The GM will add a consequence.")
    return Call(
        stamp=_stamp(token, seen, character.numbers.get("effort")),
        title=_("Roll it all again. The new result stands."),
        why=cost,
        plain=_throwing(Voice.of(known), _true_pool(campaign, who, seen)),
    )


def _true_pool(campaign: Campaign, who: CharacterId, seen: Rolled) -> Pool:
    """Their pool in that roll as it was stored, with the dice that `seen` does not show."""
    story = campaign.story
    events = story.entry_at(story.depth_of(seen.roll)).events
    sides = (side for event in events if isinstance(event, Rolled) for side in event.sides)
    return next(side.pool for side in sides if side.pool.who == who)
