"""Folding time, gauges and supplies."""

from events import survival
from replay.fold.table import folds, leaves_no_trace
from replay.state import Reminder, State

leaves_no_trace(survival.MealMissed, survival.NightBegan, survival.WentWithout)


@folds(survival.GaugeTicked, survival.Rested, survival.MoraleShifted)
def gauge_moved(state: State, event: survival.GaugeMoved) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge] = event.after
    character.gauges_since[event.gauge] = event.at


@folds(survival.MealTaken)
def meal_taken(state: State, event: survival.MealTaken) -> None:
    gauge_moved(state, event)
    if event.supply:
        state.supplies[event.supply] = event.left


@folds(survival.TimePassed)
def time_passed(state: State, event: survival.TimePassed) -> None:
    state.clock = event.end
    for timers in event.timers:
        state.characters[timers.who].timers = timers


@folds(survival.Stocked)
def stocked(state: State, event: survival.Stocked) -> None:
    state.supplies[event.supply] = event.after


@folds(survival.RoutineSet)
def routine_set(state: State, event: survival.RoutineSet) -> None:
    state.meal_limits.pop(event.activity, None)
    if event.limit:
        state.meal_limits[event.activity] = event.limit
    if event.hours:
        state.routine[event.activity] = event.hours
    else:
        del state.routine[event.activity]


@folds(survival.ReminderSet)
def reminder_set(state: State, event: survival.ReminderSet) -> None:
    state.reminders.append(Reminder(event.reminder, event.text, event.at))


@folds(survival.ReminderDue)
def reminder_due(state: State, event: survival.ReminderDue) -> None:
    state.reminders = [reminder for reminder in state.reminders if reminder.id != event.reminder]
