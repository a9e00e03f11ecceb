"""Format 1 kept a supply's name as it was typed, perhaps cut short. Its events show the whole."""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.survival import Stocked
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import stands
from tracker.features.survival.rules import Stock, new_counts
from tracker.text import completed


@stands(Stock)
def with_whole_names(state: State, request: Stock, played: Sequence[Event]) -> Outcomes:
    stocked = [event.supply for event in played if isinstance(event, Stocked)]
    stocked += [name for name, key in state.ruleset.staples.items() if key in stocked]
    whole = (attrs.evolve(d, supply=completed(d.supply, stocked)) for d in request.deliveries)
    return new_counts(state, attrs.evolve(request, deliveries=tuple(whole)))
