"""The tables, those that are drawn on the road, and what each of those gave last."""

from typing import TYPE_CHECKING

from attrs import define

from events.tables import Drawn, DrawRoutineSet, TableImported
from replay.projection import folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class DrawRoutine:
    hours: tuple[int, ...]
    seed: str
    secret: bool
    latest: Drawn | None = None


@folds
def table_imported(state: "State", event: TableImported) -> None:
    state.tables[bare(event.table.name)] = event.table
    state.table_keys |= dict.fromkeys(map(bare, event.table.keys), bare(event.table.name))


@folds
def draw_routine_set(state: "State", event: DrawRoutineSet) -> None:
    earlier = state.draws.pop(bare(event.table), None)
    if event.hours:
        latest = earlier.latest if earlier else None
        state.draws[bare(event.table)] = DrawRoutine(event.hours, event.seed, event.secret, latest)


@folds
def drawn(state: "State", event: Drawn) -> None:
    if routine := state.draws.get(bare(event.table)):
        routine.latest = event
