"""Folding: bringing a state up to date with an event.

A fold is a function that takes the state and one kind of event, and changes the state in place.
Each topic registers its own with `@folds`.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from events.base import Event
from events.registry import handled_by

if TYPE_CHECKING:
    from replay.state import State

Fold = Callable[["State", Any], None]
F = TypeVar("F", bound=Fold)

_FOLDS: dict[type[Event], list[Fold]] = defaultdict(list)


def evolve(state: "State", event: Event) -> None:
    """Run the event's folds on the state. One with none, such as a note, changes nothing."""
    for fold in _FOLDS[type(event)]:
        fold(state, event)


def changes_the_state(event: Event) -> bool:
    return bool(_FOLDS[type(event)])


def folds(fold: F) -> F:
    """Decorator: register a fold for the kinds of event that its annotation names.

    Several topics may fold one event, each into its own part of the state.
    """
    for kind in handled_by(fold, Event):
        if fold in _FOLDS[kind]:
            raise ValueError(f"registered twice: {fold.__name__}")
        _FOLDS[kind].append(fold)
    return fold
