"""What the players see of random tables and their draws.

Each `sight` gives two texts for the manual (what, and how much of it they see), then the function
that filters those events for them.
"""

from events.base import Event
from events.noticing import DrawsHidden
from events.tables import Drawn, DrawRoutineSet, TableImported, TableRemoved
from replay.state import State
from tracker.engine.secrecy.sight import never, sight


def as_it_came_out(event: Drawn, known: State) -> Event:
    """Return a draw as if the dice had given its total, with no modifier and no seed."""
    return Drawn(
        table=event.table,
        total=event.total,
        text=event.text,
        at=event.at,
        stops=event.stops,
        rolled=event.total,
    )


_PREPARATION = (TableImported, TableRemoved, DrawRoutineSet, DrawsHidden)


sight("A draw", "The row, and not your modifier", as_it_came_out)
sight("Tables, and when they are drawn", "Nothing: they are your preparation", never, *_PREPARATION)
