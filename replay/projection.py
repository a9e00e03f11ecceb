"""Folding: bringing a state up to date with an event."""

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
    """In place. An event with no fold, such as a note, belongs to the story alone."""
    for fold in _FOLDS[type(event)]:
        fold(state, event)


def changes_the_state(event: Event) -> bool:
    return bool(_FOLDS[type(event)])


def folds(fold: F) -> F:
    """Decorator: it folds the events that it is declared to take.

    Several topics may fold one event, each into its own part of the state.
    """
    for kind in handled_by(fold, Event):
        if fold in _FOLDS[kind]:
            raise ValueError(f"registered twice: {fold.__name__}")
        _FOLDS[kind].append(fold)
    return fold
