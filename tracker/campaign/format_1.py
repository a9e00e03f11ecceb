"""What a request of format 1 left unsaid, and its events show.

It kept a supply, a domain or a wound as it was typed, perhaps cut short.
"""

from collections.abc import Iterable, Sequence

import attrs

from events import harm
from events.base import Event
from events.sheets import LoreChanged
from events.survival import Stocked
from tracker.rules import requests as r
from tracker.rules.supplies import STAPLES
from tracker.text import fitting, same


def with_whole_names(request: r.Request, events: Sequence[Event]) -> r.Request:
    """A request that already holds whole names comes back as it is."""
    match request:
        case r.Stock(deliveries=deliveries):
            stocked = [event.supply for event in events if isinstance(event, Stocked)]
            stocked += [spelling for spelling, staple in STAPLES.items() if staple in stocked]
            whole = (attrs.evolve(d, supply=_meant(d.supply, stocked)) for d in deliveries)
            return attrs.evolve(request, deliveries=tuple(whole))
        case r.ChangeLore(domain=typed):
            domains = (event.domain for event in events if isinstance(event, LoreChanged))
            return attrs.evolve(request, domain=_meant(typed, domains))
        case r.Treat(text=typed) | r.Cure(text=typed) if typed:
            ills = [e.text for e in events if isinstance(e, (harm.WoundTreated, harm.WoundHealed))]
            ills += [event.name for event in events if isinstance(event, harm.ConditionEnded)]
            return attrs.evolve(request, text=_meant(typed, ills))
    return request


def _meant(typed: str, reached: Iterable[str]) -> str:
    names = list(reached)
    fits = fitting(typed, names) or fitting(typed.strip('"“”«» '), names)
    return typed if same(typed, names) or len(fits) != 1 else fits[0]
