"""Hit points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.base import Event
from events.vigueur import ImpactTaken, MaximumChanged, VigueurRegained
from replay.projection import (
    folds,
    shown_of_player_characters,
    shows,
)

if TYPE_CHECKING:
    from replay.state import State

shown_of_player_characters(VigueurRegained, MaximumChanged)


@folds(ImpactTaken, VigueurRegained)
def level_changed(state: State, event: ImpactTaken | VigueurRegained) -> None:
    state.characters[event.who].numbers[event.track] = event.after


@folds(MaximumChanged)
def maximum_changed(state: State, event: MaximumChanged) -> None:
    numbers = state.characters[event.who].numbers
    numbers[event.track] = event.current
    numbers[f"{event.track}_max"] = event.after


@shows(ImpactTaken)
def an_npc_is_only_seen_to_be_hit(event: ImpactTaken, known: State) -> Event | None:
    if known.is_player(event.who):
        return event
    blow = ImpactTaken(event.who, event.track, 0, 0, 0, event.cause, event.roll)
    return blow if event.who in known.characters else None
