"""A roll, a price or a tap, in words for a player who knows none of the games."""

from collections import Counter
from collections.abc import Iterator

from events.asks import Asked
from events.ids import CharacterId
from events.rolls import Dilemme, Pool, Rolled, Stakes
from tracker import words
from tracker.engine.campaign.story import Entry
from tracker.features.asks.wording import offer_text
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
    """What counts, what is needed, and what is at stake. The voice is the players'."""
    state, terms, notation = voice.state, asked.terms, notation_of(voice.state)
    said = [notation.what_counts()] if pool.dice[1:] or notation.goes_again_on else []
    if bonus := sum(term.value for term in pool.bonuses):
        said.append(
            _(N_("Then add {n}.") if bonus > 0 else N_("Then take away {n}."), n=abs(bonus))
        )
    other = next((who for who in asked.about if who != asked.who), None)
    own = next(way for way in terms.approaches if way.who == asked.who)
    target = terms.target
    if other:
        said.append(_("You roll against {name}: the better result wins.", name=voice.name(other)))
        said += _tie(voice, Stakes(terms.kind, None, terms.favoured), asked.who, other)
    elif target is None and terms.kind != "endure":  # whose target would count secret wounds
        target = game_of(state).own_target(state.characters[asked.who], own, terms.kind, pool)
    said += [notation.what_is_needed(terms.kind, target)] if target is not None else []
    if terms.kind == "attack":
        said.append(_("Whoever loses is hit."))
    elif terms.kind == "save" and terms.impact:
        said.append(
            _("You may lose up to {n} {points}.", n=terms.impact, points=_hit_points(voice))
        )
    return " ".join(said)


def _wins_a_tie(voice: Voice, stakes: Stakes, who: CharacterId) -> bool:
    return game_of(voice.state).judge(stakes, who, 1, 1, 1).success


def _tie(voice: Voice, stakes: Stakes, who: CharacterId, other: CharacterId) -> Iterator[str]:
    if _wins_a_tie(voice, stakes, who):
        yield _("A tie is yours.")
    elif _wins_a_tie(voice, stakes, other):
        yield _("A tie goes to {name}.", name=voice.name(other))


def _hit_points(voice: Voice) -> str:
    return voice.term(voice.state.tracks[0].key if voice.state.tracks else "impact")


def what_it_offers(voice: Voice, offer: Dilemme) -> str:
    """One more die; you lose 1 Vigueur."""
    price = offer_text(voice, offer)
    if offer.price == "hit":
        price = f"{offer.amount} {_hit_points(voice)}"
    told = {
        "hit": N_("you lose {price}"),
        "lose": N_("you lose {price}"),
        "text": N_("the price is “{price}”"),
    }
    wound = N_("you take a {price}")
    cost = _(told.get(offer.price, wound), price=price)
    return words.stop(words.capital(words.clauses([notation_of(voice.state).worth(1), cost])))


def why_it_went_so(voice: Voice, rolled: Rolled, who: CharacterId) -> str:
    """From what the players saw alone: an NPC's score is not theirs to know."""
    own, *others = sorted(rolled.sides, key=lambda side: side.pool.who != who)
    if not others:
        lead = _("You succeed.") if own.success else _("You fail.")
        needed = rolled.stakes.target
        if needed is None:
            return lead
        score = notation_of(voice.state).score(own)
        return f"{lead} " + _("You made {score}, against {n}.", score=score, n=words.number(needed))
    other, name = others[0], voice.name(others[0].pool.who)
    if not (own.success or other.success):
        return _("Nobody wins: you both did as well.")
    on_a_tie = _wins_a_tie(voice, rolled.stakes, (own if own.success else other).pool.who)
    told = {
        (True, True): N_("You win: you did at least as well as {name}."),
        (True, False): N_("You win: you did better than {name}."),
        (False, True): N_("{name} wins: you had to do better than them."),
        (False, False): N_("{name} wins, by doing better than you."),
    }
    return _(told[own.success, on_a_tie], name=name)


def what_it_did(voice: Voice, entry: Entry) -> str:
    """The answer to a player's own tap."""
    request = entry.request
    if isinstance(request, Consume):
        gauge, used = voice.state.ruleset.gauge(request.gauge), Counter[str]()
        for each in (each for each in all_taken(entry.events) if each.used):
            used[each.thing] += each.used
        verbs = {
            "eat": (N_("You eat {lots}."), N_("You eat.")),
            "drink": (N_("You drink {lots}."), N_("You drink.")),
        }
        told = verbs.get(gauge.meal or "", (N_("You use {lots}."), N_("Done.")))
        return _(told[not used], lots=lots_text(voice, used.items()))
    if isinstance(request, (Give, Lose)):
        lots = lots_text(voice, [(lot.thing, lot.count or 1) for lot in request.lots])
        if isinstance(request, Lose):
            return _("You no longer have {lots}.", lots=lots)
        if not request.who:
            return _("You put {lots} in the stock.", lots=lots)
        return _("You give {lots} to {name}.", lots=lots, name=voice.name(request.who.ids[0]))
    if isinstance(request, PlayerNote):
        return _("Your note is added.")
    return _("Your roll is made.")
