"""Where each feature says what the players see of its events. The GM sees everything.

An event that is marked `secret` is never seen. Any other goes through its veil, which gives the
part that the players see, or None. A veil gets the players' state, and never the GM's.
Every kind of event must have one. `docs/reference/who-sees-what.md` is made from them.
"""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from events.base import CharacterEvent, Event
from events.registry import Registry, handled_by
from replay.state import State

Veil = Callable[[Any, State], Event | None]


@frozen
class Sight:
    """One row of the manual's table."""

    what: str  # the first cell, which names the events: "A new NPC"
    how_much: str  # the second cell, which says what the players see of them: "Only a name"
    kinds: tuple[type[Event], ...]


SIGHTS: list[Sight] = []
VEILS = Registry[type[Event], Veil]()


def sight(what: str, how_much: str, veil: Veil, *kinds: type[Event]) -> None:
    """Register the veil of some kinds of event, with their row of the manual's table.

    `what` and `how_much` are that row's two cells. Without `kinds`, the events are those that the
    veil's own type annotation names.
    """
    kinds = kinds or handled_by(veil, Event)
    VEILS.add(dict.fromkeys(kinds, veil))
    SIGHTS.append(Sight(what, how_much, kinds))


def whole(event: Event, known: State) -> Event:
    """The veil for an event that the players see in full."""
    return event


def never(event: Event, known: State) -> None:
    """The veil for an event that is for the GM alone."""
    return


def of_anyone_known(event: CharacterEvent, known: State) -> Event | None:
    """The veil for an event that is seen if the players have met its character."""
    return event if event.who in known.characters else None


def of_player_characters(event: CharacterEvent, known: State) -> Event | None:
    """The veil for an event that is seen only if it befalls a player character."""
    return event if known.is_player(event.who) else None


def of_the_partys(event: CharacterEvent, known: State) -> Event | None:
    """The veil for an event that is seen if it befalls a player character or a follower."""
    return event if known.is_ours(event.who) else None
