"""What the players see of the events of travel.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

import attrs

from events.base import Event
from events.supplies import UseSet
from events.travel import MealMissed, NightBegan, PaceSet, RoutineSet, TimePassed, WentWithout
from replay.state import State
from tracker.engine.secrecy.sight import never, of_the_partys, sight, whole


def only_as_far_as_it_went(event: TimePassed, known: State) -> Event:
    """Hide that a journey was cut short, since what stopped it may be a secret."""
    return event if event.unfinished is None else attrs.evolve(event, unfinished=None)


sight("Time passing", "Not that it was cut short, nor why", only_as_far_as_it_went)
_OF_THE_ROUTINE = (MealMissed, NightBegan, RoutineSet, UseSet)
sight("The routine, its nights and missed meals", "All: they plan by them", whole, *_OF_THE_ROUTINE)
sight("A gauge's pace", "Their own, and their followers'", of_the_partys, PaceSet)
sight("That someone went without", "Nothing: it is an alert for you", never, WentWithout)
