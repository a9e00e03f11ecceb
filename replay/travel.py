"""The clock, each character's timers, and the routine."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from events import travel
from events.base import Event
from replay.projection import (
    folds,
    leaves_no_trace,
    never_shown,
    shown_of_player_characters,
    shown_whole,
    shows,
)

if TYPE_CHECKING:
    from replay.state import State

Routine = dict[str, tuple[int, ...]]  # the hours of each meal, and of sleep

leaves_no_trace(travel.MealMissed, travel.NightBegan, travel.WentWithout)
shown_whole(travel.MealMissed, travel.NightBegan, travel.RoutineSet)
never_shown(travel.WentWithout)


@folds(travel.TimePassed)
def time_passed(state: State, event: travel.TimePassed) -> None:
    state.clock = event.end
    if event.how == "travel":
        state.journey_left = event.unfinished or 0
    for timers in event.timers:
        state.characters[timers.who].timers = dict(timers.elapsed)


@shows(travel.TimePassed)
def only_as_far_as_it_went(event: travel.TimePassed, known: State) -> Event:
    """What stopped it may be a secret."""
    return event if event.unfinished is None else attrs.evolve(event, unfinished=None)


@folds(travel.RoutineSet)
def routine_set(state: State, event: travel.RoutineSet) -> None:
    state.meal_limits.pop(event.activity, None)
    if event.limit:
        state.meal_limits[event.activity] = event.limit
    if event.hours:
        state.routine[event.activity] = event.hours
    else:
        del state.routine[event.activity]


shown_of_player_characters(travel.PaceSet)


@folds(travel.PaceSet)
def pace_set(state: State, event: travel.PaceSet) -> None:
    paces = state.characters[event.who].paces
    if event.period is None:
        del paces[event.gauge]
    else:
        paces[event.gauge] = event.period
