"""Hidden NPCs: which line brings one on, under which name, and what stays secret until then."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set

import attrs

from events.base import Event
from events.ids import CharacterId
from replay import footing
from replay.cast import Group, stem_and_number
from replay.state import State
from tracker.engine.request import Request
from tracker.plurals import TONGUES, plural
from tracker.text import same


def brought_on(state: State, request: Request, events: Iterable[Event]) -> list[CharacterId]:
    """The hidden NPCs that this public line of play uses."""
    cast = state.characters
    used = dict.fromkeys(who for event in events if not event.secret for who in event.about)
    hidden = [who for who in used if who in cast and cast[who].secret and request.brings_on]
    if not (hidden and request.crowd):
        return hidden
    # A line for `wolves` brings on hidden wolves only if the players know no wolf of that group.
    # Otherwise it brings on only those that it names one by one.
    called = request.crowd.called
    meant = set(called.named) | (set(request.about) - set(request.crowd.ids))
    for name in filter(None, (same(name, state.groups) for name in called.groups)):
        group = state.groups[name]
        if all(cast[who].secret for who in group.members) and not group.left_unseen:
            meant.update(group.members)
    return [who for who in hidden if who in meant]


def wave_of_stem(state: State, stem: str) -> Group | None:
    """The group Wolves, given Wolf. It may have nobody left, or be named in another language."""
    names = (*(plural(stem, tongue) for tongue in TONGUES), f"{stem}s")
    return next(filter(None, map(state.group, names)), None)


def names_for_players(state: State, appearing: Iterable[CharacterId]) -> Iterator[str]:
    """A wave is numbered as the players meet it: if Wolf3 comes on first, they call it Wolf1."""
    met: Counter[str] = Counter()
    for name in (state.characters[who].name for who in appearing):
        stem, number = stem_and_number(name)
        if number and (wave := wave_of_stem(state, stem)) and wave.numbered:
            met[stem] += 1
            name = f"{stem}{state.numbered_up_to.get(stem, 0) + met[stem]}"
        yield name


def hidden_from_players(state: State, events: list[Event], hidden: Set[CharacterId]) -> list[Event]:
    """Mark as secret what happens to `hidden` NPCs, and anyone's recovery from an unseen fall."""

    def tells(event: Event) -> bool:
        if isinstance(event, footing.FootingChange):
            return event.who in hidden or not footing.is_news(event, state)
        return bool(hidden) and not hidden.isdisjoint(event.about)

    return [attrs.evolve(event, secret=True) if tells(event) else event for event in events]
