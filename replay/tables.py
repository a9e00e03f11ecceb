"""Folds for random tables, and for those that are drawn from every day on the road.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. Tables are filed by `bare` name, which has no capitals or accents.
"""

from typing import TYPE_CHECKING

from attrs import define

from events.tables import Drawn, DrawRoutineSet, TableImported, TableRemoved
from replay.projection import folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class DrawRoutine:
    """A table that is drawn from by itself, as the weather may be each morning."""

    hours: tuple[int, ...]  # minutes of the day
    seed: str  # from which its dice are worked out
    secret: bool
    latest: Drawn | None = None  # what it gave last


@folds
def table_imported(state: "State", event: TableImported) -> None:
    name = bare(event.table.name)
    state.tables[name] = event.table
    for key in event.table.keys:
        state.table_keys[bare(key)] = name


@folds
def table_removed(state: "State", event: TableRemoved) -> None:
    name = bare(event.table)
    del state.tables[name]
    state.draws.pop(name, None)
    state.table_keys = {key: table for key, table in state.table_keys.items() if table != name}


@folds
def draw_routine_set(state: "State", event: DrawRoutineSet) -> None:
    """Set the hours at which a table is drawn from. With none, it no longer is."""
    earlier = state.draws.pop(bare(event.table), None)
    if event.hours:
        latest = earlier.latest if earlier else None
        state.draws[bare(event.table)] = DrawRoutine(event.hours, event.seed, event.secret, latest)


@folds
def drawn(state: "State", event: Drawn) -> None:
    if routine := state.draws.get(bare(event.table)):
        routine.latest = event
