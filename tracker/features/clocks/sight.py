"""What the players see of clocks.

`sight` gives a subject and what is seen of it, for the manual. With `whole`, those events reach the
players as they are, unless they are secret, as a clock's are until it is revealed.
"""

from events.clocks import ClockMoved, ClockRemoved, ClockSet
from tracker.engine.secrecy.sight import sight, whole

_OF_A_CLOCK = (ClockSet, ClockMoved, ClockRemoved)
sight("A clock", "Nothing, until you `reveal` it; then all", whole, *_OF_A_CLOCK)
