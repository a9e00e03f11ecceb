"""Folds for the Effort: rolling again, at the price of a consequence that the GM then tells.

A character has one in each scene, or else spends points on it.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from attrs import define

from events.cast import Dismissed
from events.effort import ConsequenceTold, EffortSpent
from events.frame import SceneStarted
from events.ids import EntryId
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class EffortMade:
    """A character has used this scene's Effort, at that entry."""

    entry: EntryId
    secret: bool


@folds
def effort_spent(state: "State", event: EffortSpent) -> None:
    if event.points_left is None:
        state.efforts[event.who] = EffortMade(event.entry, event.secret)
    else:
        state.characters[event.who].numbers["effort"] = event.points_left


@folds
def efforts_renewed(state: "State", event: SceneStarted) -> None:
    state.efforts.clear()


@folds
def effort_forgotten(state: "State", event: Dismissed) -> None:
    state.efforts.pop(event.who, None)


@folds
def consequence_told(state: "State", event: ConsequenceTold) -> None:
    if latest := state.characters[event.who].latest:
        latest.has_consequence = True
