"""Making a roll, and what follows from it."""

from functools import partial

import attrs

from events import harm, rolls
from events.rolls import Modifier, Pool, Rolled, Stakes, Throw
from tracker.rules import pools, throws, vigueur, wounds
from tracker.rules import requests as r
from tracker.rules.approach import Faces
from tracker.rules.faces import summed
from tracker.rules.game import Verdict
from tracker.rules.secrecy import as_secret_as
from tracker.rules.turn import Turn


def roll(turn: Turn, request: r.Roll) -> None:
    characters = [turn.character(approach.who) for approach in request.approaches]
    debt = pools.owed_test(turn.state, request) if request.kind == "endure" else None
    if request.kind == "endure" and debt is None:
        turn.object("no_test", characters[0])
    for character in characters:
        if character.state != "ok" and debt is None:
            turn.object("incapable", character, term=character.state)
        if request.kind == "attack" and not turn.standing:
            vigueur.level(turn, character, "vigueur")
    if debt:
        turn.secret = as_secret_as(turn, debt.secret)

    rolled = _rolled(turn, request)
    turn.emit(rolled)
    if request.dilemme:
        _pay(turn, request.dilemme)
    if debt:
        turn.emit(rolls.DebtSettled(debt.who, debt.id, debt.what))
    follow_through(turn, rolled)
    if turn.secret:
        for event in turn.events:
            if isinstance(event, harm.ImpactTaken) and not event.secret:
                turn.object("secret_harm", turn.character(event.who))


def _rolled(turn: Turn, request: r.Roll) -> Rolled:
    stakes, fresh = pools.set_up(turn.state, request)
    played = turn.played(Rolled)
    if played and turn.standing:
        return _standing(turn, played, stakes, fresh)
    pools.check_playable(stakes, fresh)
    if played and not request.dice:
        thrown = throws.recorded_throws(turn.game, fresh, played.sides)
    else:
        typed = request.dice or (None,) * len(fresh)
        thrown = list(map(partial(throws.throw_for, turn), fresh, typed))
    return Rolled(turn.entry, stakes, throws.judged(turn.game, stakes, fresh, thrown))


def _standing(turn: Turn, played: Rolled, stakes: Stakes, fresh: tuple[Pool, ...]) -> Rolled:
    """The roll as it fell, with its target and its result."""
    sides = tuple(
        attrs.evolve(side, pool=standing_pool(turn, side.pool, pool))
        for side, pool in zip(played.sides, fresh, strict=True)
    )
    if change := (stakes.target or 0) - (played.stakes.target or 0):
        turn.doubt("roll_differs", fresh[0].who, [Modifier("target", change)])
    return Rolled(played.roll, played.stakes, sides)


def standing_pool(turn: Turn, played: Pool, fresh: Pool) -> Pool:
    """A roll keeps the pool that was thrown. If that would now differ, the entry is flagged."""
    if change := pools.difference(played, fresh):
        turn.doubt("roll_differs", played.who, change)
        return pools.as_played(played, fresh)
    return fresh


def _pay(turn: Turn, dilemme: r.Dilemme) -> None:
    """Win or lose. It is paid before the roll's own Impact, so that an Effort never refunds it."""
    character = turn.character(dilemme.who)
    turn.emit(rolls.DilemmePricePaid(character.id, dilemme.price, dilemme.text, dilemme.amount))
    if dilemme.price == "hit":
        vigueur.take(turn, character, dilemme.amount)
    elif dilemme.price != "text":
        wounds.inflict(turn, character, dilemme.price, dilemme.text)


def follow_through(turn: Turn, rolled: Rolled) -> None:
    """What a result brings: an advantage, an Impact, or a character left dying."""
    for who in advantaged(turn, rolled):
        turn.emit(rolls.AdvantageGained(who))
    stakes, first = rolled.stakes, rolled.sides[0]
    character = turn.character(first.pool.who)
    if stakes.kind == "attack":
        _strike(turn, stakes, rolled)
    elif stakes.kind == "save" and stakes.impact and stakes.target is not None:
        impact = vigueur.impact_after_sauvegarde(stakes.impact, first.score, stakes.target)
        vigueur.take(turn, character, impact, roll=rolled.roll)
    elif stakes.kind == "endure" and not first.success:
        wounds.leave_dying(turn, character, rolled.roll)


def advantaged(turn: Turn, rolled: Rolled) -> list[int]:
    sides = rolled.sides
    return [s.pool.who for s in sides if turn.game.degree(Verdict(s.success, s.degree)).advantage]


def _strike(turn: Turn, stakes: Stakes, rolled: Rolled) -> None:
    """The winner, attacker or defender, deals its Impact. The margin adds nothing."""
    attacker, defender = (turn.character(side.pool.who) for side in rolled.sides)
    if rolled.sides[0].success:
        impact = attacker.numbers.get("impact", 1) if stakes.impact is None else stakes.impact
        vigueur.take(turn, defender, impact, roll=rolled.roll)
    elif rolled.sides[1].success:
        vigueur.take(turn, attacker, defender.numbers.get("impact", 1), roll=rolled.roll)


def narrate(turn: Turn, request: r.Narrate) -> None:
    turn.emit(rolls.Narrated(turn.character(request.who).id, request.success, request.text))


def throw_dice(turn: Turn, request: r.ThrowDice) -> None:
    """Any other roll, such as 2d6+1."""
    sides = request.sides

    def read(thrown: Faces, by: str) -> Throw:
        return summed(sides, request.kept, thrown, by)

    played = turn.played(rolls.DiceThrown)
    if played and (turn.standing or not request.dice):
        throw = throws.refit(played.throw, played.dice, sides, read)
    elif request.dice and request.dice[0]:
        throw = read(request.dice[0], "table")
    else:
        throw = read(Faces(tuple(turn.dice(abs(die)) for die in sides)), "tool")
    turn.emit(rolls.DiceThrown(sides, request.bonus, throw, request.kept))
