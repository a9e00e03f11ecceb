"""Format 1 kept a domain's name as it was typed, perhaps cut short. Its event shows the whole."""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.lore import LoreChanged
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import no_dice, stands
from tracker.games.catchaluk.rules import ChangeLore, change_lore
from tracker.text import completed


@stands(ChangeLore)
def with_the_whole_name(state: State, request: ChangeLore, played: Sequence[Event]) -> Outcomes:
    domains = (event.domain for event in played if isinstance(event, LoreChanged))
    return change_lore(
        state, attrs.evolve(request, domain=completed(request.domain, domains)), no_dice
    )
