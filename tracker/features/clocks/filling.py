"""When a clock that has a pace fills its parts."""

from replay.clocks import Clock
from replay.state import State
from tracker.features.hooks import periods


def fillings(state: State, clock: Clock) -> range:
    """The minutes at which time will fill each part that is left."""
    return periods(clock.since, clock.every, state.clock, clock.size - clock.filled)
