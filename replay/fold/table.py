"""Which function folds which event."""

from collections.abc import Callable
from typing import Any, TypeVar

from events.base import Event
from replay.state import State

Step = TypeVar("Step", bound=Callable[[State, Any], None])
STEPS: dict[type[Event], Callable[[State, Any], None]] = {}


def folds(*kinds: type[Event]) -> Callable[[Step], Step]:
    def register(step: Step) -> Step:
        STEPS.update(dict.fromkeys(kinds, step))
        return step

    return register


def leaves_no_trace(*kinds: type[Event]) -> None:
    """These events belong to the story, and change nothing in the state."""
    folds(*kinds)(lambda state, event: None)
