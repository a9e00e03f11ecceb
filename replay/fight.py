"""The fight under way. The players get its order as those whom they know, with no group."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from attrs import define

from events.base import Event
from events.fight import FightEnded, FightJoined, FightOrdered, Turn, TurnBegan
from replay.projection import (
    folds,
    leaves_no_trace,
    shown_of_anyone_known,
    shown_whole,
    shows,
)

if TYPE_CHECKING:
    from replay.state import State


@define
class Fight:
    order: tuple[Turn, ...] = ()
    round: int = 1
    place: int = 0
    actors: tuple[int, ...] = ()
    lineup: tuple[tuple[int, ...], ...] = ()


leaves_no_trace(FightJoined)
shown_of_anyone_known(FightJoined)
shown_whole(FightEnded)


@folds(FightOrdered)
def fight_ordered(state: State, event: FightOrdered) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), order=event.order, lineup=event.lineup)


@shows(FightOrdered)
def those_they_know(event: FightOrdered, known: State) -> Event:
    turns = (tuple(who for who in turn if who in known.characters) for turn in event.lineup)
    return FightOrdered((), tuple(filter(None, turns)))


@folds(TurnBegan)
def turn_began(state: State, event: TurnBegan) -> None:
    """Someone whom the lineup lacked takes their place in it, after whoever acted last."""
    fight = state.fight or Fight()
    lineup = fight.lineup
    if event.actors and set(event.actors).isdisjoint(who for turn in lineup for who in turn):
        last = (n for n, turn in enumerate(lineup, 1) if not set(turn).isdisjoint(fight.actors))
        after = next(last, len(lineup))
        lineup = (*lineup[:after], event.actors, *lineup[after:])
    state.fight = Fight(fight.order, event.round, event.place, event.actors, lineup)


@shows(TurnBegan)
def those_they_see_standing(event: TurnBegan, known: State) -> Event:
    seen = (known.characters[who] for who in event.actors if who in known.characters)
    return TurnBegan(event.round, 0, Turn(""), tuple(c.id for c in seen if not (c.out or c.dead)))


@folds(FightEnded)
def fight_ended(state: State, event: FightEnded) -> None:
    state.fight = None
