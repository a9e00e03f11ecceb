"""The dice that a player is to throw, for a request or for an Effort.

This is the one place where a page draws on the GM's state, as secrets change pools. What leaves it
is a pool as the players see it, and its dice only if no secret chose their kind.
"""

import hmac

import attrs
from attrs import frozen

from events.ids import CharacterId
from events.rolls import Pool, Rolled
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.secrecy.veils import as_seen
from tracker.features.asks.rules import roll_for
from tracker.features.asks.wording import terms_text
from tracker.features.dice.rules import notation
from tracker.features.effort.rules import is_available, spends_a_point
from tracker.features.rolls.rules import set_up
from tracker.features.rolls.wording import made_of
from tracker.i18n import _
from tracker.voice import Voice
from tracker.web.plainly import how_it_is_won, what_it_offers


@frozen
class Throwing:
    """One pool to throw."""

    text: str  # what makes it
    dice: tuple[int, ...]  # the sides of each; none if only the tool may roll
    named: str
    how: str = ""  # it is won


@frozen
class Call:
    """A roll that a player may make now."""

    stamp: str  # changes with anything that would make an answer to it stale
    title: str
    why: str
    plain: Throwing
    offer: str = ""  # a Dilemme's price
    accepted: Throwing | None = None


def _stamp(token: str, *parts: object) -> str:
    """Keyed, since an entry's number would tell how many secret ones there have been."""
    return hmac.new(token.encode(), repr(parts).encode(), "sha256").hexdigest()[:20]


def _throwing(voice: Voice, pool: Pool) -> Throwing:
    seen, is_secret = as_seen(pool), any(t.kind == "d4" and t.secret for t in pool.sizing)
    if is_secret:
        return Throwing(made_of(voice, seen), (), "")
    with_its_dice = attrs.evolve(seen, dice=pool.dice)
    return Throwing(made_of(voice, with_its_dice), pool.dice, notation(pool.dice))


def request_to(campaign: Campaign, who: CharacterId, token: str) -> Call | None:
    voice, asked = Voice.of(campaign.known), campaign.known.asks.get(who)
    if not asked:
        return None
    own = tuple(way for way in asked.terms.approaches if way.who == who)

    def throwing(accepts: bool) -> Throwing:
        roll = attrs.evolve(roll_for(asked.terms, accepts), approaches=own)
        pool = set_up(campaign.state, roll)[1][0]
        return attrs.evolve(_throwing(voice, pool), how=how_it_is_won(voice, asked, as_seen(pool)))

    offer = asked.terms.dilemme
    plain, accepted = throwing(False), throwing(True) if offer else None
    return Call(
        _stamp(token, asked, plain.dice, accepted and accepted.dice),
        terms_text(voice, asked), asked.terms.why, plain,
        what_it_offers(voice, offer) if offer else "", accepted,
    )  # fmt: skip


def effort_of(campaign: Campaign, who: CharacterId, token: str, seen: Rolled) -> Call | None:
    """On the latest roll that they saw. Whether it is still theirs to make is as they believe."""
    known = campaign.known
    is_there = known.characters.keys() >= set(seen.about) and not known.characters[who].dead
    if not (is_there and is_available(known, known.characters[who])) or known.session.ended:
        return None
    story = campaign.story
    events = story.entry_at(story.depth_of(seen.roll)).events
    sides = (side for event in events if isinstance(event, Rolled) for side in event.sides)
    pool = next(side.pool for side in sides if side.pool.who == who)
    is_owed = not spends_a_point(known, known.characters[who])
    cost = _("The GM will add a consequence.") if is_owed else _("It costs an effort point.")
    return Call(
        _stamp(token, seen, known.characters[who].numbers.get("effort")),
        _("Roll it all again. The new result stands."), cost, _throwing(Voice.of(known), pool),
    )  # fmt: skip
