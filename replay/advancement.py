"""Folds for experience points (PE, in the game Système 33), and what they bought.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from attrs import define

from events.advancement import TraitBought, XpGained
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Purchase:
    """One line of a character's ledger: a trait was raised to `value`, for `paid` points."""

    trait: str
    value: int
    paid: int


@folds
def xp_gained(state: "State", event: XpGained) -> None:
    state.characters[event.who].numbers["xp"] = event.after


@folds
def trait_bought(state: "State", event: TraitBought) -> None:
    character = state.characters[event.who]
    character.traits[event.trait] = event.value
    character.numbers["xp"] = event.xp_left
    character.ledger.append(Purchase(event.trait, event.value, event.paid))
