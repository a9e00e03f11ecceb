"""Keeping the players' state: it takes the same events as the GM's, less all they may not see.

To fold an event is to bring a state up to date with it. The players' pages and recaps all come
through here.
"""

from collections.abc import Callable, Iterable

from events.base import Event
from events.rolls import Rolled
from replay.projection import evolve
from replay.state import State
from tracker.engine.secrecy.sight import VEILS


def hear(
    known: State, events: Iterable[Event], listener: Callable[[Event], None] | None = None
) -> None:
    """Fold into `known` what the players see of those events.

    A `listener` is given each such event first, and folds it itself. Without one, rolls are passed
    over: only a recap needs the players' view of them, and working it out would slow every replay.
    """
    for event in events:
        if event.secret or (type(event) is Rolled and not listener):
            continue
        veil = VEILS[type(event)]  # it gives the part that the players see, or None
        seen = veil(event, known)
        if not seen:
            continue
        if listener:
            listener(seen)
        else:
            evolve(known, seen)
