"""Putting a line's names back in the order in which it gave them.

A stored request for `fight Ana Wolves Bo` keeps its characters (Ana, Bo) apart from its groups
(Wolves), and also keeps the order of turns that resulted. To write its line again, as `fix` does,
the names must be merged so as to give that order.

A `Selection` is the names as the request keeps them: `everyone` for `all`, then `named` characters,
then `groups`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from events.ids import CharacterId
from replay.state import State
from tracker.engine.request import Selection
from tracker.language.drafts.draft import ALL, Value

InOrder = CharacterId | str  # one place in an order: a character, or a group that stays whole


class _Name(NamedTuple):
    text: str
    places: Sequence[InOrder]  # the places in the order that this name stands for


def names_in_order(
    state: State,
    called: Selection,
    order: Sequence[InOrder],
    places_of_group: Callable[[str], Sequence[InOrder]],
) -> Value:
    """Return the names that were `called`, in the sequence that gives `order`.

    `places_of_group` says what a group is in that order: itself, or each of its members.
    """
    everyone = []
    if called.everyone:
        everyone.append(_Name(ALL, [character.id for character in state.party]))
    characters = [_Name(state.characters[who].name, [who]) for who in called.named]
    groups = [_Name(group, places_of_group(group)) for group in called.groups]

    # Each of the three lists is in order already, so the next name is at the front of one of them.
    queues = [everyone, characters, groups]
    names = []
    left = list(order)
    while any(queues):
        name = _next_queue(queues, left).pop(0)
        names.append(name.text)
        left = [place for place in left if place not in name.places]
    return tuple(names)


def _next_queue(queues: list[list[_Name]], left: list[InOrder]) -> list[_Name]:
    """Return the queue whose first name comes next in the order. `left` is the rest of that order.

    If no queue begins with that name, return the first queue that is not empty.
    """
    waiting = [queue for queue in queues if queue]
    for queue in waiting:
        its_places = [place for place in queue[0].places if place in left]
        if left[: len(its_places)] == its_places:
            return queue
    return waiting[0]
