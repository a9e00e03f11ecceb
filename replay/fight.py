"""The fight under way. The players get the round and who acts, but not the GM's list."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from attrs import define

from events.base import Event
from events.fight import FightEnded, FightJoined, FightOrdered, Turn, TurnBegan
from replay.projection import (
    folds,
    leaves_no_trace,
    never_shown,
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


leaves_no_trace(FightJoined)
never_shown(FightOrdered)
shown_of_anyone_known(FightJoined)
shown_whole(FightEnded)


@folds(FightOrdered)
def fight_ordered(state: State, event: FightOrdered) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), order=event.order)


@folds(TurnBegan)
def turn_began(state: State, event: TurnBegan) -> None:
    order = state.fight.order if state.fight else ()
    state.fight = Fight(order, event.round, event.place, event.actors)


@shows(TurnBegan)
def those_they_see_standing(event: TurnBegan, known: State) -> Event:
    seen = (known.characters[who] for who in event.actors if who in known.characters)
    return TurnBegan(event.round, 0, Turn(""), tuple(c.id for c in seen if not (c.out or c.dead)))


@folds(FightEnded)
def fight_ended(state: State, event: FightEnded) -> None:
    state.fight = None
