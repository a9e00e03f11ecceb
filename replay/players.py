"""What the players may know of each event.

Their state, recaps and live page are folded from what `for_players` lets through, and from
nothing else. A kind of event that is not listed here never reaches them.
"""

from collections.abc import Callable
from typing import Any

import attrs

from events import frame, harm, rolls, sheets, survival
from events.base import CharacterEvent, Event
from replay.state import State

VEILED = rolls.Throw("veiled", (), (), 0)


def _as_is(event: Event, known: State) -> Event:
    return event


def _if_known(event: CharacterEvent, known: State) -> Event | None:
    return event if event.who in known.characters else None


def _if_player(event: CharacterEvent, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return event if character and character.player else None


def _created(event: sheets.CharacterCreated, known: State) -> Event:
    return event if event.player else sheets.CharacterCreated(event.who, event.name, player=False)


def _appeared(event: sheets.Appeared, known: State) -> Event:
    return sheets.CharacterCreated(event.who, event.name, player=False)


def _impact(event: harm.ImpactTaken, known: State) -> Event | None:
    """An NPC is seen to be hit, but not for how much, nor what it has left."""
    if event.who not in known.characters:
        return None
    if known.characters[event.who].player:
        return event
    return harm.ImpactTaken(event.who, event.track, 0, 0, 0, event.cause, event.roll)


def _condition(event: harm.ConditionBegan, known: State) -> Event | None:
    if event.who not in known.characters:
        return None
    if known.characters[event.who].player:
        return event
    return harm.ConditionBegan(event.who, event.condition, event.name, 0, None)


def _unnamed(modifiers: tuple[rolls.Modifier, ...]) -> tuple[rolls.Modifier, ...]:
    """Secret modifiers become one term with no name, so that the sum still adds up."""
    public = tuple(m for m in modifiers if not m.secret)
    hidden = sum(m.value for m in modifiers if m.secret and m.kind != "d4")
    return (*public, rolls.Modifier("unnamed", hidden)) if hidden else public


def _side(side: rolls.Side, known: State) -> rolls.Side:
    pool = side.pool
    if not known.characters[pool.who].player:
        return rolls.Side(rolls.Pool(pool.who, (), (), ()), VEILED, 0, side.success, side.degree)
    if not any(modifier.secret for modifier in pool.sizing + pool.bonuses):
        return side
    pool = rolls.Pool(pool.who, pool.dice, _unnamed(pool.sizing), _unnamed(pool.bonuses))
    return attrs.evolve(side, pool=pool)


def _rolled(event: rolls.Rolled, known: State) -> Event:
    stakes, sides = event.stakes, tuple(_side(side, known) for side in event.sides)
    if sides[0].throw is VEILED:
        stakes = rolls.Stakes(stakes.kind, favoured=stakes.favoured)
    return rolls.Rolled(event.roll, stakes, sides, event.effort)


SHOWN_WHOLE = frozenset({
    frame.CampaignStarted, frame.RuleChanged, frame.SessionStarted, frame.SessionEnded,
    frame.SceneStarted, frame.Noted, frame.Captioned, rolls.DiceThrown,
    survival.GaugeTicked, survival.Rested,
    survival.MoraleShifted, survival.MealTaken, survival.MealMissed, survival.NightBegan,
    survival.TimePassed, survival.Stocked, survival.RoutineSet,
})  # fmt: skip
_SHOWN: dict[type[Event], Callable[[Any, State], Event | None]] = {
    **dict.fromkeys(SHOWN_WHOLE, _as_is),
    **dict.fromkeys(
        (
            sheets.Renamed, sheets.Dismissed, rolls.DilemmePricePaid, rolls.EffortSpent,
            rolls.AdvantageGained, rolls.AdvantageLost, rolls.DebtIncurred, rolls.DebtSettled,
            rolls.ConsequenceTold, rolls.Narrated, harm.WentOut, harm.CameRound, harm.Wounded,
            harm.WoundTreated, harm.WoundHealed, harm.FellDying, harm.Stabilised, harm.Died,
            harm.ConditionEnded,
        ),
        _if_known,
    ),
    **dict.fromkeys(
        (
            sheets.WentAway, sheets.CameBack, sheets.FieldSet, sheets.TraitSet,
            sheets.MaximumChanged, sheets.XpGained, sheets.TraitBought, sheets.LoreChanged,
            harm.VigueurRegained,
        ),
        _if_player,
    ),
    sheets.CharacterCreated: _created,
    sheets.Appeared: _appeared,
    rolls.Rolled: _rolled,
    harm.ImpactTaken: _impact,
    harm.ConditionBegan: _condition,
}  # fmt: skip


def for_players(event: Event, known: State) -> Event | None:
    """The event as the players see it, given what they know so far; None if they don't."""
    show = _SHOWN.get(type(event))
    return None if event.secret or show is None else show(event, known)
