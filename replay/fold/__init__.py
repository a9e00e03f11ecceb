"""The fold: one small function per event, which writes down what the event says."""

from events.base import Event
from replay.fold import frame, harm, rolls, sheets, survival
from replay.fold.table import STEPS
from replay.state import State

__all__ = ["STEPS", "evolve", "frame", "harm", "rolls", "sheets", "survival"]


def evolve(state: State, event: Event) -> None:
    """Bring `state` up to date with `event`, in place."""
    STEPS[type(event)](state, event)
