"""The two things that each topic says of each of its events: its fold, and what players see of it.

The players' state, recaps and live page are folded from what `for_players` lets through, and from
nothing else.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from events.base import CharacterEvent, Event

if TYPE_CHECKING:
    from replay.state import State

Fold = Callable[["State", Any], None]
Sight = Callable[[Any, "State"], Event | None]  # given what the players know so far
F = TypeVar("F", bound=Fold)
S = TypeVar("S", bound=Sight)

FOLDS: dict[type[Event], list[Fold]] = {}
SIGHTS: dict[type[Event], Sight] = {}


def evolve(state: "State", event: Event) -> None:
    """Bring `state` up to date with `event`, in place."""
    for fold in FOLDS[type(event)]:
        fold(state, event)


def for_players(event: Event, known: "State") -> Event | None:
    """The event as the players see it; None if they don't."""
    return None if event.secret else SIGHTS[type(event)](event, known)


def folds(*kinds: type[Event]) -> Callable[[F], F]:
    """Several topics may each fold one event into their own part of the state."""

    def register(fold: F) -> F:
        for kind in kinds:
            FOLDS.setdefault(kind, []).append(fold)
        return fold

    return register


def leaves_no_trace(*kinds: type[Event]) -> None:
    """These events belong to the story, and change nothing in the state."""
    for kind in kinds:
        FOLDS.setdefault(kind, [])


def shows(*kinds: type[Event]) -> Callable[[S], S]:
    def register(sight: S) -> S:
        SIGHTS.update(dict.fromkeys(kinds, sight))
        return sight

    return register


def shown_whole(*kinds: type[Event]) -> None:
    shows(*kinds)(lambda event, known: event)


def never_shown(*kinds: type[Event]) -> None:
    shows(*kinds)(lambda event, known: None)


def shown_of_anyone_known(*kinds: type[CharacterEvent]) -> None:
    shows(*kinds)(lambda event, known: event if event.who in known.characters else None)


def shown_of_player_characters(*kinds: type[CharacterEvent]) -> None:
    shows(*kinds)(lambda event, known: event if known.is_player(event.who) else None)
