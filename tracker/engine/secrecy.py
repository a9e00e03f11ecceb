"""What may be secret, and when a secret NPC stops being one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set

import attrs

from events.base import CharacterEvent, Event
from events.entry import Doubted, Forced
from events.frame import BetweenSessions
from replay import footing
from replay.cast import Group, stem_and_number
from replay.state import State
from tracker.engine.request import Request, Secrecy
from tracker.plurals import TONGUES, plural
from tracker.text import same


def concealable(state: State, request: Request) -> bool:
    """Can the players be kept from this line, and still see true gauges, Vigueur and time?"""
    if request.secrecy is Secrecy.OF_NPCS:
        return not (request.is_the_partys or any(map(state.is_player, request.about)))
    return request.secrecy is not Secrecy.NEVER


def is_preparation(state: State, request: Request) -> bool:
    """Between sessions, every line that can be secret is, unless it changes a player character."""
    if request.revealed or request.secrecy is Secrecy.NEVER:
        return False
    if request.secrecy is Secrecy.WORDS:
        return True
    about = [state.characters[who] for who in request.about if who in state.characters]
    if request.is_the_partys or any(character.player for character in about):
        return False
    return request.secrecy is not Secrecy.AS_ITS_CAUSE or any(c.secret for c in about)


def is_secret(request: Request, events: Sequence[Event]) -> bool:
    """Was this entry typed as a secret, or as preparation, or does it follow from a secret?"""
    secrets = [event.secret for event in events if not isinstance(event, (Doubted, Forced))]
    return any(secrets) if request.secret or is_prepared(events) else all(secrets)


def is_prepared(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[0], BetweenSessions) and events[0].secret


def brought_on(state: State, request: Request, events: Iterable[Event]) -> list[int]:
    """The hidden NPCs that this public line of play uses."""
    cast = state.characters
    used = dict.fromkeys(who for event in events if not event.secret for who in event.about)
    hidden = [who for who in used if who in cast and cast[who].secret and request.brings_on]
    if not (hidden and request.crowd):
        return hidden
    # A group gives away its hidden members only if the players know none of it.
    called = request.crowd.called
    meant = set(called.named) | (set(request.about) - set(request.crowd.ids))
    for name in filter(None, (same(name, state.groups) for name in called.groups)):
        group = state.groups[name]
        if all(cast[who].secret for who in group.members) and not group.left_unseen:
            meant.update(group.members)
    return [who for who in hidden if who in meant]


def wave_of_stem(state: State, stem: str) -> Group | None:
    """Wolves, for Wolf: even if none is left, and whichever language gave the plural."""
    names = (*(plural(stem, tongue) for tongue in TONGUES), f"{stem}s")
    return next(filter(None, map(state.group, names)), None)


def names_for_players(state: State, appearing: Iterable[int]) -> Iterator[str]:
    """The members of a wave are numbered in the order in which the players meet them."""
    met: Counter[str] = Counter()
    for name in (state.characters[who].name for who in appearing):
        stem, number = stem_and_number(name)
        if number and (wave := wave_of_stem(state, stem)) and wave.numbered:
            met[stem] += 1
            name = f"{stem}{state.numbered_up_to.get(stem, 0) + met[stem]}"
        yield name


def hidden_from_players(state: State, events: list[Event], hidden: Set[int]) -> list[Event]:
    """Whatever happens to these NPCs is secret, and so is the end of a fall that nobody saw."""

    def tells(event: Event) -> bool:
        if type(event) in footing.CHANGES and isinstance(event, CharacterEvent):
            return event.who in hidden or not footing.is_news(event, state)
        return bool(hidden) and not hidden.isdisjoint(event.about)

    return [attrs.evolve(event, secret=True) if tells(event) else event for event in events]
