"""Random tables, and what is drawn from them."""

from attrs import frozen

from events.base import Event, stored


@frozen
class TableRow:
    lowest: int
    highest: int
    cells: tuple[str, ...]


@frozen
class RandomTable:
    name: str
    dice: tuple[int, ...]  # the sides of each
    bonus: int
    as_digits: bool  # d66: each die is one digit
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]


@stored("table_imported")
@frozen
class TableImported(Event):
    table: RandomTable


@stored("drawn")
@frozen
class Drawn(Event):
    table: str
    total: int
    text: str
    at: int
    stops: bool  # a journey


@stored("draw_routine_set")
@frozen
class DrawRoutineSet(Event):
    table: str
    hours: tuple[int, ...]
    seed: str
