"""What becomes of a `dice` line when the GM corrects the past. No die is ever thrown again.

`@refits` completes an entry whose own line is fixed. `@stands` decides it again after an earlier
entry has changed. In both, `played` is the events that the entry had before.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import attrs

from events.base import Event
from events.dice import DiceThrown, Throw
from replay.state import State
from tracker.engine.outcome import Impossible, Outcomes
from tracker.engine.registry import first, refits, stands
from tracker.features.dice.rules import AgainstDice, ThrowDice, summed
from tracker.features.game import Faces


def as_recorded(throw: Throw, was: int, now: int, read: Callable[[Faces], object]) -> Faces:
    """Return the faces of a recorded throw, for a corrected line to use again.

    The throw was of `was` dice, and the line calls for `now`. If those differ, or if `read` raises
    because the faces don't fit the new dice, the GM is asked for new faces.
    """
    result = None if throw.faces else throw.result
    faces = Faces(throw.faces, again=throw.again, result=result, by=throw.by)
    with suppress(Impossible):
        if was == now and read(faces):
            return faces
    raise Impossible(AgainstDice.DICE_NEEDED())


@refits
def with_the_recorded_dice(state: State, request: ThrowDice, played: Sequence[Event]) -> ThrowDice:
    """That fixed line with the faces that were recorded, unless it gives its own."""
    thrown = first(DiceThrown, played)
    if request.dice or not thrown:
        return request
    read = partial(summed, request.sides, request.kept)
    faces = as_recorded(thrown.throw, was=len(thrown.dice), now=len(request.sides), read=read)
    return attrs.evolve(request, dice=(faces,))


@stands
def dice_stand(state: State, request: ThrowDice, played: Sequence[Event]) -> Outcomes:
    """Yield the dice as they fell. Whether they are secret is for the engine to decide again."""
    for thrown in played:
        if isinstance(thrown, DiceThrown):
            yield attrs.evolve(thrown, secret=False)
