"""Hidden NPCs: those whom the GM has made, and the players have not met.

The first public line of play that uses one "brings them on". This file says which line does, under
which name, and what stays secret until then. A wave is the numbered NPCs of a line such as `npc
Wolf x3`: Wolf1 to Wolf3, in the group Wolves.

A character who is `secret` is a hidden NPC. A line's `crowd` is those whom it is for, and
`crowd.called` has the names and the groups that were typed. A stem is a name less its number: Wolf,
for Wolf2.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Set

import attrs

from events.base import Event
from events.ids import CharacterId
from replay import footing
from replay.cast import Group, stem_and_number
from replay.state import State
from tracker.engine.request import Request, Who
from tracker.plurals import TONGUES, plural
from tracker.text import same


def brought_on(state: State, request: Request, events: Iterable[Event]) -> list[CharacterId]:
    """The hidden NPCs that this public line of play uses, in the order in which it does."""
    if not request.brings_on:  # some kinds of line never show an NPC to the players
        return []
    cast = state.characters
    used = dict.fromkeys(who for event in events if not event.secret for who in event.about)
    hidden = [who for who in used if who in cast and cast[who].secret]
    if not (hidden and request.crowd):
        return hidden
    meant = _meant_by(state, request, request.crowd)
    return [who for who in hidden if who in meant]


def _meant_by(state: State, request: Request, crowd: Who) -> set[CharacterId]:
    """Those whom a line for several characters may bring on.

    A line for `wolves` brings on hidden wolves only if the players know no wolf of that group.
    Otherwise it brings on only those that it names one by one.
    """
    outside_the_crowd = set(request.about) - set(crowd.ids)  # an opponent, say
    meant = set(crowd.called.named) | outside_the_crowd
    for typed in crowd.called.groups:
        name = same(typed, state.groups)  # the group's name, whatever the capitals and accents
        if not name:
            continue
        group = state.groups[name]
        are_all_hidden = all(state.characters[who].secret for who in group.members)
        # `left_unseen` are members whom the players know, and who were dismissed in secret.
        if are_all_hidden and not group.left_unseen:
            meant.update(group.members)
    return meant


def wave_of_stem(state: State, stem: str) -> Group | None:
    """The group Wolves, given Wolf. It may have nobody left, or be named in another language."""
    plurals = [plural(stem, tongue) for tongue in TONGUES]
    for name in [*plurals, f"{stem}s"]:
        if group := state.group(name):
            return group
    return None


def names_for_players(state: State, appearing: Iterable[CharacterId]) -> Iterator[str]:
    """The name that the players learn for each NPC who comes on.

    A wave is numbered as they meet it: if Wolf3 comes on first, they call it Wolf1.
    """
    met: Counter[str] = Counter()  # by stem: how many have come on in this line
    for who in appearing:
        name = state.characters[who].name
        stem, number = stem_and_number(name)
        wave = wave_of_stem(state, stem) if number else None
        if wave and wave.numbered:  # `numbered` is 0 for a group that the GM put together by hand
            met[stem] += 1
            # `numbered_up_to` has the highest number that the players already know.
            number_for_them = state.numbered_up_to.get(stem, 0) + met[stem]
            name = f"{stem}{number_for_them}"
        yield name


def hidden_from_players(state: State, events: list[Event], hidden: Set[CharacterId]) -> list[Event]:
    """Mark as secret each event that is about one of the `hidden` NPCs.

    A fall or a recovery is also secret if it changes nothing of what the players believe: to see a
    guard get up would tell them that he had fallen.
    """

    def gives_a_secret_away(event: Event) -> bool:
        if isinstance(event, footing.FootingChange):  # a fall or a recovery
            return event.who in hidden or not footing.is_news(event, state)
        return bool(hidden) and not hidden.isdisjoint(event.about)

    return [
        attrs.evolve(event, secret=True) if gives_a_secret_away(event) else event
        for event in events
    ]
