"""Events for countdowns, which the GM calls clocks: a ritual or a siege, in so many parts."""

from attrs import frozen

from events.base import Event, stored
from events.ids import EntryId


@stored("clock_set", version=2)
@frozen
class ClockSet(Event):
    """A countdown was made, or made anew. Of its `size` parts, some are already `filled`."""

    entry: EntryId  # that first made it
    name: str
    size: int
    filled: int
    every: int | None  # minutes: a part fills at each full period
    text: str
    since: int | None = None  # the minute from which the periods count, if not from now


@stored("clock_moved")
@frozen
class ClockMoved(Event):
    """The number of its filled parts has changed, at that game minute."""

    name: str
    before: int
    after: int
    size: int
    at: int
    next_at: int | None = None  # when time will move it again

    def stops_a_journey_at(self, minute: int) -> bool:
        return self.at == minute and self.after == self.size


@stored("clock_removed")
@frozen
class ClockRemoved(Event):
    name: str
