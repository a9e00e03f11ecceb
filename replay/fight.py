"""Folds for the fight under way.

The GM's state has its `order`: the turns, each for a character or a group. That may name NPCs whom
the players have not met. So their state has no order, only a `lineup` of those they know.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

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
    place: int = 0  # of the present turn in the order
    actors: tuple[CharacterId, ...] = ()  # who act in the present turn
    lineup: tuple[tuple[CharacterId, ...], ...] = ()  # who acts in each turn
    withdrawn: tuple[CharacterId, ...] = ()  # who have fled or surrendered
    surrendered: tuple[CharacterId, ...] = ()  # those of the withdrawn who surrendered


@folds
def fight_ordered(state: "State", event: FightOrdered) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), order=event.order, lineup=event.lineup)


@folds
def lineup_changed(state: "State", event: LineupChanged) -> None:
    state.fight = attrs.evolve(state.fight or Fight(), lineup=event.lineup)


@folds
def turn_began(state: "State", event: TurnBegan) -> None:
    fight = state.fight or Fight()
    # With no order, this is the players' state, whose lineup grows as they see who acts.
    lineup = fight.lineup if fight.order else _with_those_who_act(fight, event.actors)
    state.fight = Fight(
        order=fight.order,
        round=event.round,
        place=event.place,
        actors=event.actors,
        lineup=lineup,
        withdrawn=fight.withdrawn,
        surrendered=fight.surrendered,
    )


def _with_those_who_act(
    fight: Fight, actors: tuple[CharacterId, ...]
) -> tuple[tuple[CharacterId, ...], ...]:
    """The players' lineup, with these actors added if they are new to it.

    They join a turn that has one of them already. Failing that, they get a turn of their own, just
    after the one that has ended.
    """
    if any(set(actors) <= set(turn) for turn in fight.lineup):
        return fight.lineup
    lineup = list(fight.lineup)
    shared = _place_of_any(fight, actors)
    ended = _place_of_any(fight, fight.actors)
    if shared is not None:
        each_once = dict.fromkeys((*lineup[shared], *actors))
        lineup[shared] = tuple(each_once)
    elif ended is not None:
        lineup.insert(ended + 1, actors)
    else:
        lineup.append(actors)
    return tuple(lineup)


def _place_of_any(fight: Fight, actors: tuple[CharacterId, ...]) -> int | None:
    """The place in the lineup of the first turn that has one of these characters."""
    for place, turn in enumerate(fight.lineup):
        if not set(turn).isdisjoint(actors):
            return place
    return None


@folds
def fight_ended(state: "State", event: FightEnded) -> None:
    state.fight = None


@folds
def withdrew_or_joined(state: "State", event: Fled | Surrendered | FightJoined) -> None:
    """Note that someone has fled or surrendered or, if they join, that they no longer have."""
    if fight := state.fight:
        others = tuple(who for who in fight.withdrawn if who != event.who)
        fight.withdrawn = others if isinstance(event, FightJoined) else (*others, event.who)
        fight.surrendered = tuple(who for who in fight.surrendered if who != event.who)
        if isinstance(event, Surrendered):
            fight.surrendered += (event.who,)
