"""What all events share.

Characters are named by id. Wounds, conditions, debts, reminders and rolls are named by the number
of the entry that made them, which no correction changes. Game time is minutes since day 1, 00:00.
"""

from attrs import field, frozen

from events.codec import Codec

HOUR = 60
DAY = 24 * HOUR
_IDS_PER_ENTRY = 1_000  # part of the file format


def character_id(entry: int, rank: int) -> int:
    """Made from the entry's number, so that `fix` on that entry keeps the character."""
    return entry * _IDS_PER_ENTRY + rank


def creating_entry(who: int) -> int:
    return who // _IDS_PER_ENTRY


@frozen(slots=False)
class Event:
    secret: bool = field(default=False, kw_only=True)


@frozen(slots=False)
class CharacterEvent(Event):
    """Something that happened to one character."""

    who: int


EVENTS: Codec[Event] = Codec()
stored = EVENTS.stored
