"""Folding rolls, Efforts and debts."""

from events import rolls
from replay.fold.table import folds, leaves_no_trace
from replay.state import Debt, LatestRoll, State

leaves_no_trace(rolls.DilemmePricePaid, rolls.Narrated, rolls.DiceThrown, rolls.AmountRolled)


@folds(rolls.Rolled)
def rolled(state: State, event: rolls.Rolled) -> None:
    state.last_roll = event
    for side in event.sides:
        character = state.characters[side.pool.who]
        latest = character.latest
        if event.effort is None:
            character.latest = LatestRoll(event, state.scene.number)
        elif latest and latest.rolled.roll == event.roll:
            # The opponent of an Effort may have rolled since, and then keeps that later roll.
            character.latest = LatestRoll(event, latest.scene, left_dying=latest.left_dying)


@folds(rolls.EffortSpent)
def effort_spent(state: State, event: rolls.EffortSpent) -> None:
    if event.points_left is None:
        state.scene.efforts[event.who] = event.entry
    else:
        state.characters[event.who].numbers["effort"] = event.points_left


@folds(rolls.AdvantageGained)
def advantage_gained(state: State, event: rolls.AdvantageGained) -> None:
    state.scene.advantages[event.who] = state.scene.advantages.get(event.who, 0) + 1


@folds(rolls.AdvantageLost)
def advantage_lost(state: State, event: rolls.AdvantageLost) -> None:
    if (held := state.scene.advantages.pop(event.who, 0)) > 1:
        state.scene.advantages[event.who] = held - 1


@folds(rolls.DebtIncurred)
def debt_incurred(state: State, event: rolls.DebtIncurred) -> None:
    state.debts.append(Debt(event.debt, event.who, event.what, event.wounds, event.secret))


@folds(rolls.DebtSettled)
def debt_settled(state: State, event: rolls.DebtSettled) -> None:
    owed = [debt for debt in state.debts if (debt.id, debt.who) == (event.debt, event.who)]
    if owed:  # twin wounds owe their tests under one number, and each is settled by itself
        state.debts.remove(owed[0])


@folds(rolls.ConsequenceTold)
def consequence_told(state: State, event: rolls.ConsequenceTold) -> None:
    if latest := state.characters[event.who].latest:
        latest.has_consequence = True
