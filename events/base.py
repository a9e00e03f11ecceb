"""The base classes of all events, and the codec that stores them.

`@stored("name")` gives a kind of event the name that it has in every campaign file. Game time is
minutes since day 1, 00:00.
"""

from typing import TYPE_CHECKING

from attrs import field, frozen

from events.codec import Codec
from events.ids import CharacterId
from events.upcasts import EVENT_STEPS

if TYPE_CHECKING:
    from events.dice import Throw

HOUR = 60
DAY = 24 * HOUR


@frozen(weakref_slot=False)
class Event:
    """Something that happened. `weakref_slot=False` saves memory: a journey has thousands."""

    secret: bool = field(default=False, kw_only=True)  # the players never see it

    @property
    def about(self) -> tuple[CharacterId, ...]:
        """The characters that it happened to."""
        return ()

    @property
    def throws(self) -> "tuple[Throw, ...]":
        """The dice that fell for it, in the order in which they did."""
        return ()

    def stops_a_journey_at(self, minute: int) -> bool:
        """Is it a reason for a journey to have stopped at that minute?"""
        return False


@frozen(weakref_slot=False)
class CharacterEvent(Event):
    """Something that happened to one character."""

    who: CharacterId

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (self.who,)


EVENTS: Codec[Event] = Codec(EVENT_STEPS)
stored = EVENTS.stored
