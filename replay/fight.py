"""The fight under way. The players get its order as those whom they know, with no group."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from attrs import define

from events.base import Event
from events.fight import FightEnded, FightJoined, FightOrdered, LineupChanged, Turn, TurnBegan
from replay.projection import (
    folds,
    leaves_no_trace,
    shown_of_anyone_known,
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


@folds(FightOrdered)
def fight_ordered(state: State, event: FightOrdered) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), order=event.order, lineup=event.lineup)


@folds(LineupChanged)
def lineup_changed(state: State, event: LineupChanged) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), lineup=event.lineup)


@shows(FightOrdered, LineupChanged)
def those_they_know(event: FightOrdered | LineupChanged, known: State) -> Event:
    turns = (tuple(who for who in turn if who in known.characters) for turn in event.lineup)
    lineup = tuple(filter(None, turns))
    return FightOrdered((), lineup) if isinstance(event, FightOrdered) else LineupChanged(lineup)


@folds(TurnBegan)
def turn_began(state: State, event: TurnBegan) -> None:
    fight = state.fight or Fight()
    lineup = fight.lineup if fight.order else _with_those_who_act(fight, event.actors)
    state.fight = Fight(fight.order, event.round, event.place, event.actors, lineup)


def _with_those_who_act(fight: Fight, actors: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For the players. If the lineup has none of them, they come after whoever acted last."""
    lineup = fight.lineup
    if any({*actors} <= {*turn} for turn in lineup):
        return lineup
    for n, turn in enumerate(lineup):
        if not set(turn).isdisjoint(actors):
            return (*lineup[:n], tuple(dict.fromkeys((*turn, *actors))), *lineup[n + 1 :])
    last = (n for n, turn in enumerate(lineup, 1) if not set(turn).isdisjoint(fight.actors))
    after = next(last, len(lineup))
    return (*lineup[:after], actors, *lineup[after:])


@shows(TurnBegan)
def if_they_see_anyone_stand(event: TurnBegan, known: State) -> Event | None:
    """During a hidden foe's turn, the last one that they saw seems to go on."""
    seen = [known.characters[who] for who in event.actors if who in known.characters]
    if all(character.out or character.dead for character in seen):
        return None
    return TurnBegan(event.round, 0, Turn(""), tuple(character.id for character in seen))


@shows(FightEnded)
def after_the_rounds_they_saw(event: FightEnded, known: State) -> Event:
    return FightEnded(known.fight.round) if known.fight else event


@folds(FightEnded)
def fight_ended(state: State, event: FightEnded) -> None:
    state.fight = None
