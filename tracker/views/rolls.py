"""A roll in words that the table can read aloud."""

from events.rolls import AmountRolled, DiceThrown, DilemmePricePaid, Pool, Rolled, Side, Throw
from replay.players import UNKNOWN_DIE
from tracker import words
from tracker.i18n import _, ngettext
from tracker.rules.faces import notation
from tracker.rules.game import Degree, Game, Verdict
from tracker.views.cards import wound_text
from tracker.words import NameOf


def _counts_successes(game: Game) -> bool:
    return "successes" in game.profile.features


def pool_text(game: Game, pool: Pool) -> str:
    """Physique 3 + Lance 2 − thirst 1 = 4 dice; or Corps 3 = 3d8, + Course 3 − hunger 1."""
    terms = [term for term in pool.sizing if term.kind != "d4"]
    text = words.modifier_sum(terms).removeprefix("+ ")
    dice = (
        words.dice_count(len(pool.dice))
        if _counts_successes(game) or UNKNOWN_DIE in pool.dice
        else notation(pool.dice)
    )
    if terms and terms[0].kind == "skill":
        text = f"{text}+, {dice}"
    else:
        text = f"{text} = {dice}" if text else dice
    wounds = [term for term in pool.sizing if term.kind == "d4"]
    text = words.annotated(
        text, *(words.marked(words.term("serious_wounds"), w.secret) for w in wounds)
    )
    return f"{text}, {words.modifier_sum(pool.bonuses)}" if pool.bonuses else text


def traits_text(pool: Pool) -> str:
    """Physique + Lance"""
    named = ("trait", "skill", "untrained")
    return " + ".join(term.name for term in pool.sizing + pool.bonuses if term.kind in named)


def faces_text(game: Game, throw: Throw) -> str:
    faces = list(map(str, throw.faces))
    if faces and _counts_successes(game):
        faces[0] = f"[{'>'.join(map(str, (throw.faces[0], *throw.again)))}]"
    return " ".join(faces)


def score_text(game: Game, side: Side) -> str:
    if _counts_successes(game):
        return ngettext("{n} success", "{n} successes", side.score)
    if bonus := side.score - side.throw.result:
        sign = "+" if bonus > 0 else "−"
        return f"{side.throw.result} {sign} {abs(bonus)} = {words.number(side.score)}"
    return str(side.score)


def throw_text(game: Game, side: Side) -> str:
    """[6>5] 5 2 1 → 3 successes"""
    faces, score = faces_text(game, side.throw), score_text(game, side)
    return f"{faces} → {score}" if faces else score


def target_text(rolled: Rolled, throw: str) -> str:
    target = rolled.stakes.target
    if target is None:
        return throw
    if rolled.stakes.kind == "delicate":
        return _("{throw}, failing at {target} or more", throw=throw, target=target)
    return _("{throw} against {target}", throw=throw, target=words.number(target))


def degree_of(game: Game, side: Side) -> Degree:
    return game.degree(Verdict(side.success, side.degree))


def verdict_text(game: Game, rolled: Rolled, name_of: NameOf) -> str:
    if rolled.stakes.kind == "endure" and rolled.stakes.target is None:
        return _("success") if rolled.sides[0].success else _("failure")
    if len(rolled.sides) == 1:
        return degree_of(game, rolled.sides[0]).name
    winner = next((side for side in rolled.sides if side.success), None)
    if winner is None:
        return _("a tie, to be rolled again")
    wins = _("{name} wins", name=name_of(winner.pool.who))
    return f"{wins} ({degree_of(game, winner).name})" if winner.degree else wins


def dice_text(event: DiceThrown | AmountRolled) -> str:
    """2d6 + 1: 4 3 → 8"""
    bonus = f" {'+' if event.bonus > 0 else '−'} {abs(event.bonus)}" if event.bonus else ""
    faces = " ".join(map(str, event.throw.faces)) or str(event.throw.result)
    total = words.number(event.throw.result + event.bonus)
    kept = event.kept if isinstance(event, DiceThrown) else ()
    return words.labelled(notation(event.dice, kept) + bonus, f"{faces} → {total}")


def price_text(event: DilemmePricePaid) -> str:
    if event.price == "hit":
        return f"{words.term('impact')} {event.amount}"
    return event.text if event.price == "text" else wound_text(event.price, event.text)
