"""Random tables, and the events for importing one and drawing from it.

A routine draws from a table by itself each day on the road, as for the weather.
"""

from attrs import frozen

from events.base import Event, stored


@frozen
class TableRow:
    """What a table gives when its dice total from `lowest` to `highest`: a cell for each column."""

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
    # Its ids in the program that it came from. The rows of other tables link to it by those.
    keys: tuple[str, ...] = ()
    # Dice and links in its rows are rolled and followed. In a table that release 0.2.0 imported,
    # they are mere text.
    rows_roll: bool = True


@stored("table_imported", version=2)
@frozen
class TableImported(Event):
    table: RandomTable
    replaces: bool = False  # a different table had the same name


@stored("drawn", version=2)
@frozen
class Drawn(Event):
    """A row was drawn from a table."""

    table: str
    total: int  # the number that chose the row, once any `shift` is applied
    text: str  # empty for a row that gives nothing
    at: int  # the game minute of the draw
    stops: bool  # a row that it gave begins with `!`, which stops a journey
    rolled: int  # what the dice gave, before any shift
    shift: int = 0  # what the GM added to the dice
    seed: int = 0  # for the dice and links in its row. A routine's draws use the routine's seed

    def stops_a_journey_at(self, minute: int) -> bool:
        return self.at == minute and self.stops


@stored("draw_routine_set")
@frozen
class DrawRoutineSet(Event):
    """On the road, the table is drawn from each day at those times. With none, it no longer is."""

    table: str
    hours: tuple[int, ...]  # minutes of the day
    seed: str  # from which the dice of those draws are worked out


@stored("table_removed")
@frozen
class TableRemoved(Event):
    """The campaign no longer has the table, nor its daily draw. What was drawn from it stays."""

    table: str
