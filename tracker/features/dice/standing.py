"""No correction rolls a die again."""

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
    """A recorded throw of `was` dice, if it can be read as one of `now`."""
    faces = Faces(throw.faces, throw.again, None if throw.faces else throw.result, throw.by)
    with suppress(Impossible):
        if was == now and read(faces):
            return faces
    raise Impossible(AgainstDice.DICE_NEEDED())


@refits
def with_the_recorded_dice(state: State, request: ThrowDice, played: Sequence[Event]) -> ThrowDice:
    thrown = first(DiceThrown, played)
    if request.dice or not thrown:
        return request
    read = partial(summed, request.sides, request.kept)
    faces = as_recorded(thrown.throw, len(thrown.dice), len(request.sides), read)
    return attrs.evolve(request, dice=(faces,))


@stands
def dice_stand(state: State, request: ThrowDice, played: Sequence[Event]) -> Outcomes:
    for thrown in played:
        if isinstance(thrown, DiceThrown):
            yield attrs.evolve(thrown, secret=False)
