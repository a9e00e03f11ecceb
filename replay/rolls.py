"""Each character's latest roll, advantages and debts; and a roll as the players see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from attrs import define

from events import rolls
from events.base import Event
from events.cast import Dismissed
from events.dice import Modifier, Throw
from events.frame import SceneStarted
from events.vigueur import ImpactTaken
from replay.projection import (
    folds,
    leaves_no_trace,
    shown_of_anyone_known,
    shows,
)

if TYPE_CHECKING:
    from replay.state import State

VEILED = Throw("veiled", (), (), 0)
UNKNOWN_DIE = 0
_OF_THE_SHEET = ("trait", "skill", "untrained", "pool", "bonus")


@define
class LatestRoll:
    """A character's latest roll and what it did: all that an Effort needs to take it back."""

    rolled: rolls.Rolled
    scene: int
    victim: int | None = None
    lost: int = 0
    left_dying: bool = False
    has_consequence: bool = False


@define
class Debt:
    id: int
    who: int
    what: rolls.Owed
    wounds: int
    secret: bool


leaves_no_trace(rolls.DilemmePricePaid)
shown_of_anyone_known(
    rolls.DilemmePricePaid, rolls.AdvantageGained, rolls.AdvantageLost, rolls.DebtSettled
)


@folds(rolls.Rolled)
def rolled(state: State, event: rolls.Rolled) -> None:
    if event.effort or not state.last_roll or state.last_roll.roll != event.roll:
        state.last_roll = event  # of several who roll together, the first's
    for side in event.sides:
        character = state.characters[side.pool.who]
        latest = character.latest
        if event.effort is None:
            character.latest = LatestRoll(event, state.scene.number)
        elif latest and latest.rolled.roll == event.roll:
            # The opponent of an Effort may have rolled since, and then keeps that later roll.
            character.latest = LatestRoll(event, latest.scene, left_dying=latest.left_dying)


@folds(ImpactTaken)
def dealt_by_a_roll(state: State, event: ImpactTaken) -> None:
    rolled, own = state.last_roll, state.characters[event.who].latest
    if rolled and own and event.who not in rolled.about:
        rolled = own.rolled
    for side in rolled.sides if rolled and rolled.roll == event.roll else ():
        character = state.characters.get(side.pool.who)
        if character and character.latest and character.latest.rolled.roll == event.roll:
            character.latest.victim, character.latest.lost = event.who, event.before - event.after


@folds(rolls.AdvantageGained)
def advantage_gained(state: State, event: rolls.AdvantageGained) -> None:
    state.advantages[event.who] = state.advantages.get(event.who, 0) + 1


@folds(rolls.AdvantageLost)
def advantage_lost(state: State, event: rolls.AdvantageLost) -> None:
    if (held := state.advantages.pop(event.who, 0)) > 1:
        state.advantages[event.who] = held - 1


@folds(SceneStarted)
def advantages_end(state: State, event: SceneStarted) -> None:
    state.advantages.clear()


@folds(rolls.DebtIncurred)
def debt_incurred(state: State, event: rolls.DebtIncurred) -> None:
    state.debts.append(Debt(event.debt, event.who, event.what, event.wounds, event.secret))


@folds(rolls.DebtSettled)
def debt_settled(state: State, event: rolls.DebtSettled) -> None:
    owed = [debt for debt in state.debts if (debt.id, debt.who) == (event.debt, event.who)]
    if owed:  # twin wounds owe their tests under one number, and each is settled by itself
        state.debts.remove(owed[0])


@folds(Dismissed)
def roller_dismissed(state: State, event: Dismissed) -> None:
    state.advantages.pop(event.who, None)
    state.debts = [debt for debt in state.debts if debt.who != event.who]
    if state.last_roll and state.last_roll.sides[0].pool.who == event.who:
        state.last_roller = event.name


@shows(rolls.DebtIncurred)
def without_the_count_of_wounds(event: rolls.DebtIncurred, known: State) -> Event | None:
    is_known = event.who in known.characters
    return rolls.DebtIncurred(event.who, event.debt, event.what) if is_known else None


@shows(rolls.Rolled)
def without_what_would_tell(event: rolls.Rolled, known: State) -> Event:
    stakes, sides = event.stakes, tuple(_side(side, known) for side in event.sides)
    if stakes.kind == "endure":  # its target counts the wounds, and so would its margin
        stakes, sides = rolls.Stakes(stakes.kind), (attrs.evolve(sides[0], degree=0),)
    elif sides[0].throw is VEILED:
        stakes = rolls.Stakes(stakes.kind, favoured=stakes.favoured, weapons=stakes.weapons)
    return rolls.Rolled(event.roll, stakes, sides, event.effort)


def _side(side: rolls.Side, known: State) -> rolls.Side:
    if not known.is_player(who := side.pool.who):
        return rolls.Side(rolls.Pool(who, (), (), ()), VEILED, 0, side.success, side.degree)
    return rolls.Side(as_seen(side.pool), side.throw, side.score, side.success, side.degree)


def as_seen(pool: rolls.Pool) -> rolls.Pool:
    """They see how many dice there are, but not which: a d4 means a wound."""
    dice = (UNKNOWN_DIE,) * len(pool.dice)
    return rolls.Pool(pool.who, dice, _as_the_gms(pool.sizing), _as_the_gms(pool.bonuses))


def _as_the_gms(terms: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """A secret modifier is part of the GM's own, and stands where that would."""
    shown = [term for term in terms if term.kind != "d4"]
    own = sum(term.value for term in shown if term.secret or term.kind == "gm")
    shown = [term for term in shown if not term.secret and term.kind != "gm"]
    if own:
        shown.insert(sum(term.kind in _OF_THE_SHEET for term in shown), Modifier("gm", own))
    return tuple(shown)
