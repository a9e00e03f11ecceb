"""What the players may know of each event.

Their state, recaps and live page are folded from what `for_players` lets through, and from
nothing else. A kind of event that is not listed here never reaches them.
"""

from collections.abc import Callable
from typing import Any

import attrs

from events import frame, harm, rolls, sheets, survival
from events.base import CharacterEvent, Event
from replay.fold.harm import FOOTING, seen_after
from replay.state import State

VEILED = rolls.Throw("veiled", (), (), 0)
UNKNOWN_DIE = 0
_OF_THE_SHEET = ("trait", "skill", "untrained", "pool", "bonus")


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


def is_news(event: CharacterEvent, known: State) -> bool:
    """Nobody gets up whom the players never saw fall."""
    seen = known.characters[event.who].seen
    return seen_after(seen, event) != seen


def _footing(event: CharacterEvent, known: State) -> Event | None:
    return event if event.who in known.characters and is_news(event, known) else None


def _renamed(event: sheets.Renamed, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return sheets.Renamed(event.who, character.name, event.after) if character else None


def _dismissed(event: sheets.Dismissed, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return sheets.Dismissed(event.who, character.name) if character else None


def _debt(event: rolls.DebtIncurred, known: State) -> Event | None:
    return _if_known(rolls.DebtIncurred(event.who, event.debt, event.what), known)


def _as_the_gms(terms: tuple[rolls.Modifier, ...]) -> tuple[rolls.Modifier, ...]:
    """A secret modifier is part of the GM's own, and stands where that would."""
    shown = [term for term in terms if term.kind != "d4"]
    own = sum(term.value for term in shown if term.secret or term.kind == "gm")
    shown = [term for term in shown if not term.secret and term.kind != "gm"]
    shown.insert(sum(term.kind in _OF_THE_SHEET for term in shown), rolls.Modifier("gm", own))
    return tuple(term for term in shown if own or term.kind != "gm")


def _side(side: rolls.Side, known: State) -> rolls.Side:
    """They see how many dice there are, but not which: a d4 means a wound."""
    pool = side.pool
    if not known.characters[pool.who].player:
        return rolls.Side(rolls.Pool(pool.who, (), (), ()), VEILED, 0, side.success, side.degree)
    dice = (UNKNOWN_DIE,) * len(pool.dice)
    pool = rolls.Pool(pool.who, dice, _as_the_gms(pool.sizing), _as_the_gms(pool.bonuses))
    return attrs.evolve(side, pool=pool)


def _rolled(event: rolls.Rolled, known: State) -> Event:
    stakes, sides = event.stakes, tuple(_side(side, known) for side in event.sides)
    if stakes.kind == "endure":  # its target counts the wounds, and so would its margin
        stakes, sides = rolls.Stakes(stakes.kind), (attrs.evolve(sides[0], degree=0),)
    elif sides[0].throw is VEILED:
        stakes = rolls.Stakes(stakes.kind, favoured=stakes.favoured)
    return rolls.Rolled(event.roll, stakes, sides, event.effort)


SHOWN_WHOLE = frozenset({
    frame.CampaignStarted, frame.RuleChanged, frame.SessionStarted, frame.SessionEnded,
    frame.BetweenSessions,
    frame.SceneStarted, frame.Noted, frame.Captioned, rolls.DiceThrown,
    survival.GaugeTicked, survival.Rested,
    survival.MoraleShifted, survival.MealTaken, survival.MealMissed, survival.NightBegan,
    survival.TimePassed, survival.Stocked, survival.RoutineSet,
})  # fmt: skip
_SHOWN: dict[type[Event], Callable[[Any, State], Event | None]] = {
    **dict.fromkeys(SHOWN_WHOLE, _as_is),
    **dict.fromkeys(
        (
            rolls.DilemmePricePaid, rolls.EffortSpent, rolls.AdvantageGained, rolls.AdvantageLost,
            rolls.DebtSettled, rolls.ConsequenceTold, rolls.Narrated, harm.Wounded,
            harm.WoundTreated, harm.WoundHealed, harm.ConditionEnded,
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
    **dict.fromkeys(FOOTING, _footing),
    sheets.Renamed: _renamed,
    sheets.Dismissed: _dismissed,
    rolls.DebtIncurred: _debt,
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
