"""Système 33's PE, and what they bought."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events.advancement import TraitBought, XpGained
from replay.projection import (
    folds,
    shown_of_player_characters,
)

if TYPE_CHECKING:
    from replay.state import State


@define
class Purchase:
    trait: str
    value: int
    paid: int


shown_of_player_characters(XpGained, TraitBought)


@folds(XpGained)
def xp_gained(state: State, event: XpGained) -> None:
    state.characters[event.who].numbers["xp"] = event.after


@folds(TraitBought)
def trait_bought(state: State, event: TraitBought) -> None:
    character = state.characters[event.who]
    character.traits[event.trait] = event.value
    character.numbers["xp"] = event.xp_left
    character.ledger.append(Purchase(event.trait, event.value, event.paid))
