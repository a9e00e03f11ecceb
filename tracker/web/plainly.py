"""A roll, a price or a tap, in words for a player who knows none of the games.

A pool is the dice that one side throws, with its bonuses. A game's notation words how its dice are
read. A roll's `kind` may be "attack", "save" (to avoid harm) or "endure" (to survive wounds). A
`Voice` is a state of the campaign, with the names and terms in which to word it.
"""

from collections import Counter
from collections.abc import Iterator

from events.asks import Asked
from events.ids import CharacterId
from events.rolls import Dilemme, Pool, Rolled, Side, Stakes
from tracker import words
from tracker.engine.campaign.story import Entry
from tracker.features.asks.panels import offer_text
from tracker.features.dice.notation import notation_of
from tracker.features.frame.rules import PlayerNote
from tracker.features.game import game_of
from tracker.features.gear.rules import Give, Lose
from tracker.features.gear.telling import lots_text
from tracker.features.survival.larder import all_taken
from tracker.features.survival.rules import Consume
from tracker.i18n import N_, _
from tracker.voice import Voice


def how_it_is_won(voice: Voice, asked: Asked, pool: Pool) -> str:
    """For a roll that is asked of a player: what counts, what is needed, and what is at stake.

    The voice has the state as the players know it.
    """
    sentences = [
        *_what_counts(voice, pool),
        *_what_is_needed(voice, asked, pool),
        *_what_is_at_stake(voice, asked),
    ]
    return " ".join(sentences)


def _what_counts(voice: Voice, pool: Pool) -> Iterator[str]:
    """How the faces make a score. A single plain die needs no explaining."""
    notation = notation_of(voice.state)
    if len(pool.dice) > 1 or notation.goes_again_on:
        yield notation.what_counts()
    bonus = sum(term.value for term in pool.bonuses)
    if bonus > 0:
        yield _("Then add {n}.", n=bonus)
    elif bonus < 0:
        yield _("Then take away {n}.", n=-bonus)


def _what_is_needed(voice: Voice, asked: Asked, pool: Pool) -> Iterator[str]:
    """The opponent to beat and who wins a tie, or the number to reach."""
    state = voice.state
    terms = asked.terms
    opponent = next((who for who in asked.about if who != asked.who), None)
    target = terms.target
    if opponent:
        yield _("You roll against {name}: the better result wins.", name=voice.name(opponent))
        yield from _tie(voice, Stakes(terms.kind, favoured=terms.favoured), asked.who, opponent)
    elif target is None and terms.kind != "endure":
        # The GM gave no target, so the game may have its own. The target of a roll to endure is
        # left untold, since it depends on the number of wounds, and some may be secret.
        own = next(approach for approach in terms.approaches if approach.who == asked.who)
        target = game_of(state).own_target(state.characters[asked.who], own, terms.kind, pool)
    if target is not None:
        yield notation_of(state).what_is_needed(terms.kind, target)


def _what_is_at_stake(voice: Voice, asked: Asked) -> Iterator[str]:
    terms = asked.terms
    if terms.kind == "attack":
        yield _("Whoever loses is hit.")
    elif terms.kind == "save" and terms.impact:
        yield _("You may lose up to {n} {points}.", n=terms.impact, points=_hit_points(voice))


def _wins_a_tie(voice: Voice, stakes: Stakes, who: CharacterId) -> bool:
    """Whether a tie goes to that side. It asks the game to judge two equal scores."""
    return game_of(voice.state).judge(stakes, who, result=1, score=1, against=1).success


def _tie(voice: Voice, stakes: Stakes, who: CharacterId, other: CharacterId) -> Iterator[str]:
    if _wins_a_tie(voice, stakes, who):
        yield _("A tie is yours.")
    elif _wins_a_tie(voice, stakes, other):
        yield _("A tie goes to {name}.", name=voice.name(other))


def _hit_points(voice: Voice) -> str:
    """What this game calls its hit points."""
    return voice.term(voice.state.tracks[0].key if voice.state.tracks else "impact")


def what_it_offers(voice: Voice, offer: Dilemme) -> str:
    """A Dilemme, which is a bonus for a price: "One more die; you lose 1 Vigueur"."""
    price = offer_text(voice, offer)
    if offer.price == "hit":
        points = f"{offer.amount} {_hit_points(voice)}"
        cost = _("you lose {price}", price=points)
    elif offer.price == "lose":
        cost = _("you lose {price}", price=price)
    elif offer.price == "text":
        cost = _("the price is “{price}”", price=price)
    else:  # a light or a serious wound
        cost = _("you take a {price}", price=price)
    gain = notation_of(voice.state).worth(1)  # a bonus of +1, in this game's words
    return words.stop(words.capital(words.clauses([gain, cost])))


def why_it_went_so(voice: Voice, rolled: Rolled, who: CharacterId) -> str:
    """Tell `who` how their roll went, and why. An NPC's score is not theirs to know."""
    own, *others = sorted(rolled.sides, key=lambda side: side.pool.who != who)  # theirs first
    if others:
        return _against_a_side(voice, rolled.stakes, own, others[0])
    verdict = _("You succeed.") if own.success else _("You fail.")
    target = rolled.stakes.target
    if target is None:
        return verdict
    score = notation_of(voice.state).score(own)
    why = _("You made {score}, against {n}.", score=score, n=words.number(target))
    return f"{verdict} {why}"


def _against_a_side(voice: Voice, stakes: Stakes, own: Side, other: Side) -> str:
    """Who won, in words that are true whether or not the two scores were equal."""
    name = voice.name(other.pool.who)
    if own.success:
        if _wins_a_tie(voice, stakes, own.pool.who):
            return _("You win: you did at least as well as {name}.", name=name)
        return _("You win: you did better than {name}.", name=name)
    if other.success:
        if _wins_a_tie(voice, stakes, other.pool.who):
            return _("{name} wins: you had to do better than them.", name=name)
        return _("{name} wins, by doing better than you.", name=name)
    return _("Nobody wins: you both did as well.")


def what_it_did(voice: Voice, entry: Entry) -> str:
    """Tell a player what their tap on a button of their phone did, given the line it played."""
    request = entry.request
    if isinstance(request, Consume):
        return _what_they_consumed(voice, request, entry)
    if isinstance(request, (Give, Lose)):
        # A lot is a thing with its count, such as two ropes.
        lots = lots_text(voice, [(lot.thing, lot.count or 1) for lot in request.lots])
        if isinstance(request, Lose):
            return _("You no longer have {lots}.", lots=lots)
        if not request.who:  # a gift to nobody goes to the party's shared stock
            return _("You put {lots} in the stock.", lots=lots)
        return _("You give {lots} to {name}.", lots=lots, name=voice.name(request.who.ids[0]))
    if isinstance(request, PlayerNote):
        return _("Your note is added.")
    return _("Your roll is made.")


def _what_they_consumed(voice: Voice, request: Consume, entry: Entry) -> str:
    """Such as "You eat 2 rations.", or only "You eat." if nothing was used up."""
    meal = voice.state.ruleset.gauge(request.gauge).meal
    used: Counter[str] = Counter()
    for taken in all_taken(entry.events):
        if taken.used:
            used[taken.thing] += taken.used
    if meal == "eat":
        message = N_("You eat {lots}.") if used else N_("You eat.")
    elif meal == "drink":
        message = N_("You drink {lots}.") if used else N_("You drink.")
    else:
        message = N_("You use {lots}.") if used else N_("Done.")
    return _(message, lots=lots_text(voice, used.items()))
