"""The tables, those that are drawn on the road, and what each of those gave last."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events.base import Event
from events.tables import Drawn, DrawRoutineSet, TableImported
from replay.projection import folds, never_shown, shows
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class DrawRoutine:
    hours: tuple[int, ...]
    seed: str
    secret: bool
    latest: Drawn | None = None


never_shown(TableImported, DrawRoutineSet)


@shows(Drawn)
def as_it_came_out(event: Drawn, known: State) -> Event:
    return Drawn(event.table, event.total, event.text, event.at, event.stops, event.total)


@folds(TableImported)
def table_imported(state: State, event: TableImported) -> None:
    state.tables[bare(event.table.name)] = event.table
    state.table_keys |= dict.fromkeys(map(bare, event.table.keys), bare(event.table.name))


@folds(DrawRoutineSet)
def draw_routine_set(state: State, event: DrawRoutineSet) -> None:
    earlier = state.draws.pop(bare(event.table), None)
    if event.hours:
        latest = earlier.latest if earlier else None
        state.draws[bare(event.table)] = DrawRoutine(event.hours, event.seed, event.secret, latest)


@folds(Drawn)
def drawn(state: State, event: Drawn) -> None:
    if routine := state.draws.get(bare(event.table)):
        routine.latest = event
