"""After a correction, the table still knows a wave by the numbers that it was given."""

from collections.abc import Sequence

from events.base import Event
from events.cast import CharacterCreated
from replay.state import State
from tracker.engine.outcome import Doubt, Outcomes
from tracker.engine.registry import no_dice, stands
from tracker.features.cast.rules import (
    Against,
    CreateNpc,
    create,
    create_wave,
    names_in_use,
    next_numbers,
    wave_names,
)
from tracker.text import bare


@stands(CreateNpc)
def wave_stands(state: State, request: CreateNpc, played: Sequence[Event]) -> Outcomes:
    if not request.wave:
        yield from create(state, request, no_dice)
        return
    stem, fresh = bare(wave_names(state, request.name)[0]), next_numbers(state, request)
    given = [
        int(bare(e.name).removeprefix(stem)) for e in played if isinstance(e, CharacterCreated)
    ]
    if given != fresh:
        yield Doubt(Against.NUMBERS_DIFFER())
    are_free = names_in_use(state).keys().isdisjoint(f"{stem}{number}" for number in given)
    yield from create_wave(state, request, given if are_free else fresh)
