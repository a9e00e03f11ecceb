"""Format 1 kept a wound's name as it was typed, perhaps cut short. Its events show the whole."""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.wounds import ConditionEnded, WoundHealed, WoundTreated
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import decides, no_dice, stands
from tracker.features.wounds.rules import Cure, Treat
from tracker.text import completed


@stands(Treat, Cure)
def with_the_whole_name(state: State, request: Treat | Cure, played: Sequence[Event]) -> Outcomes:
    ills = [event.text for event in played if isinstance(event, (WoundTreated, WoundHealed))]
    ills += [event.name for event in played if isinstance(event, ConditionEnded)]
    whole = attrs.evolve(request, text=completed(request.text, ills))
    return decides[type(request)](state, whole, no_dice)
