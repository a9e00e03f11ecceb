"""The fight under way. The players' state has no `order`, only a `lineup` of those they know."""

from typing import TYPE_CHECKING

import attrs
from attrs import define

from events.fight import (
    FightEnded,
    FightJoined,
    FightOrdered,
    Fled,
    LineupChanged,
    Surrendered,
    Turn,
    TurnBegan,
)
from events.ids import CharacterId
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Fight:
    order: tuple[Turn, ...] = ()
    round: int = 1
    place: int = 0
    actors: tuple[CharacterId, ...] = ()
    lineup: tuple[tuple[CharacterId, ...], ...] = ()
    withdrawn: tuple[CharacterId, ...] = ()  # who have fled or surrendered


@folds
def fight_ordered(state: "State", event: FightOrdered) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), order=event.order, lineup=event.lineup)


@folds
def lineup_changed(state: "State", event: LineupChanged) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), lineup=event.lineup)


@folds
def turn_began(state: "State", event: TurnBegan) -> None:
    fight = state.fight or Fight()
    lineup = fight.lineup if fight.order else _with_those_who_act(fight, event.actors)
    state.fight = Fight(
        fight.order, event.round, event.place, event.actors, lineup, fight.withdrawn
    )


def _with_those_who_act(
    fight: Fight, actors: tuple[CharacterId, ...]
) -> tuple[tuple[CharacterId, ...], ...]:
    """The players' lineup with these actors added: to a turn of theirs, or after the last one."""
    lineup = fight.lineup
    if any({*actors} <= {*turn} for turn in lineup):
        return lineup
    for n, turn in enumerate(lineup):
        if not set(turn).isdisjoint(actors):
            return (*lineup[:n], tuple(dict.fromkeys((*turn, *actors))), *lineup[n + 1 :])
    last = (n for n, turn in enumerate(lineup, 1) if not set(turn).isdisjoint(fight.actors))
    after = next(last, len(lineup))
    return (*lineup[:after], actors, *lineup[after:])


@folds
def fight_ended(state: "State", event: FightEnded) -> None:
    state.fight = None


@folds
def withdrew_or_joined(state: "State", event: Fled | Surrendered | FightJoined) -> None:
    if fight := state.fight:
        others = tuple(who for who in fight.withdrawn if who != event.who)
        fight.withdrawn = others if isinstance(event, FightJoined) else (*others, event.who)
