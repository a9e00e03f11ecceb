"""Folds for the game time, each character's timers, and the daily routine of meals and sleep.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A gauge, such as hunger, ticks down once in each period, and a timer counts the
minutes towards the next tick. `state.band` is the party or, if that has split, the part of it that
is being played.
"""

from typing import TYPE_CHECKING

from events import travel
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def time_passed(state: "State", event: travel.TimePassed) -> None:
    state.clock = event.end
    if event.how == "travel":
        state.band.journey_left = event.unfinished or 0
        state.band.camp_until = 0
        state.band.has_used_the_cache = False
    elif event.how == "camp":
        state.band.camp_until = event.end + event.unfinished if event.unfinished else 0
    for timers in event.timers:
        state.characters[timers.who].timers = dict(timers.elapsed)


@folds
def routine_set(state: "State", event: travel.RoutineSet) -> None:
    state.band.meal_limits.pop(event.activity, None)
    if event.limit:
        state.band.meal_limits[event.activity] = event.limit
    if event.hours:
        state.band.routine[event.activity] = event.hours
    else:
        del state.band.routine[event.activity]


@folds
def pace_set(state: "State", event: travel.PaceSet) -> None:
    """Give a character their own period for a gauge's ticks, or the party's again."""
    paces = state.characters[event.who].paces
    if event.period is None:
        del paces[event.gauge]
    else:
        paces[event.gauge] = event.period
