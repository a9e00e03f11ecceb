"""What all events share.

Characters are named by id. Wounds, conditions, debts, reminders and rolls are named by the number
of the entry that made them, which no correction changes. Game time is minutes since day 1, 00:00.
"""

from typing import TYPE_CHECKING

from attrs import field, frozen

from events.codec import Codec
from events.upcasts import EVENT_STEPS

if TYPE_CHECKING:
    from events.dice import Throw

HOUR = 60
DAY = 24 * HOUR
_IDS_PER_ENTRY = 1_000  # part of the file format


def character_id(entry: int, rank: int) -> int:
    """Made from the entry's number, so that `fix` on that entry keeps the character."""
    return entry * _IDS_PER_ENTRY + rank


def creating_entry(who: int) -> int:
    return who // _IDS_PER_ENTRY


@frozen(weakref_slot=False)
class Event:
    """The kinds that a journey has by the thousand do without a slot for weak references."""

    secret: bool = field(default=False, kw_only=True)

    @property
    def about(self) -> tuple[int, ...]:
        """The characters that it happened to."""
        return ()

    @property
    def throws(self) -> "tuple[Throw, ...]":
        """The dice that fell for it, in the order in which they did."""
        return ()


@frozen(weakref_slot=False)
class CharacterEvent(Event):
    """Something that happened to one character."""

    who: int

    @property
    def about(self) -> tuple[int, ...]:
        return (self.who,)


EVENTS: Codec[Event] = Codec(EVENT_STEPS)
stored = EVENTS.stored
