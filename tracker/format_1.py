"""How a correction works out again some entries that the first file format stored.

That format kept the name of a wound, a supply or a domain as typed, perhaps cut short: `cure itz
ven`, for "venom". The entry's events hold the whole name, and that is the one which a correction
must use. Each function here completes the name, then hands over to the usual rule.

Reading that format's rows is another job, which `events/upcasts/format_1.py` does.

A correction, such as `fix 3`, runs every later line's request (the line as understood) through its
rule again. `@stands` registers a function to run in place of that rule, which also gets the events
that were `played`. `completed("ven", names)` gives the one name that begins so.
"""

from collections.abc import Sequence

import attrs

from events.base import Event
from events.lore import LoreChanged
from events.survival import Stocked
from events.wounds import ConditionEnded, WoundHealed, WoundTreated
from replay.state import State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import decides, no_dice, stands
from tracker.features.survival.rules import Stock, new_counts
from tracker.features.wounds.rules import Cure, Treat
from tracker.games.catchaluk.rules import ChangeLore, change_lore
from tracker.text import completed


@stands
def whole_ills(state: State, request: Treat | Cure, played: Sequence[Event]) -> Outcomes:
    """Treat or cure again, with the whole name of the wound or the condition."""
    ills = [event.text for event in played if isinstance(event, (WoundTreated, WoundHealed))]
    ills += [event.name for event in played if isinstance(event, ConditionEnded)]
    whole = attrs.evolve(request, text=completed(request.text, ills))
    return decides[type(request)](state, whole, no_dice)


@stands
def whole_supplies(state: State, request: Stock, played: Sequence[Event]) -> Outcomes:
    """Change the stock again, with the whole name of each supply.

    Format 1 had no limits on the stock, so this skips those of `change_stock`.
    """
    stocked = [event.supply for event in played if isinstance(event, Stocked)]
    # A supply such as rations is stored under its English key, but may have been typed in French.
    stocked += [name for name, key in state.ruleset.staples.items() if key in stocked]
    whole = [
        attrs.evolve(delivery, supply=completed(delivery.supply, stocked))
        for delivery in request.deliveries
    ]
    return new_counts(state, attrs.evolve(request, deliveries=tuple(whole)))


@stands
def whole_domain(state: State, request: ChangeLore, played: Sequence[Event]) -> Outcomes:
    """Change a character's lore again, with the whole name of its domain."""
    domains = (event.domain for event in played if isinstance(event, LoreChanged))
    whole = attrs.evolve(request, domain=completed(request.domain, domains))
    return change_lore(state, whole, no_dice)
