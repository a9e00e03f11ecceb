"""Who has made their Effort in this scene."""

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
