"""What becomes of a strike when the GM corrects the past. No die is thrown again.

A strike is an attack in a game with no rule for damage: an ordinary roll that names its victim.
`@stands` replays it after an earlier entry is corrected, and `@refits` prepares it when its own
line is retyped. `played` is the events that it had before.
"""

from collections.abc import Sequence
from typing import cast

import attrs

from events.base import Event
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import refits, stands
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.standing import roll_stands, with_the_recorded_dice
from tracker.features.strikes.rules import Strike, attacked


@stands
def strike_stands(state: State, request: Strike, played: Sequence[Event]) -> Outcomes:
    """Yield who attacks whom, then the roll as it was played."""
    yield attacked(request)
    yield from roll_stands(state, request.roll, played)


@refits
def strike_with_the_recorded_dice(state: State, request: Strike, played: Sequence[Event]) -> Strike:
    """Give a retyped strike the faces that were recorded, unless the new line has its own."""
    refitted = cast(Roll, with_the_recorded_dice(state, request.roll, played))
    return attrs.evolve(request, dice=refitted.dice)
