"""Characters who fell or were dismissed in secret, and whom the players believe to be standing.

If a guard who died in secret stopped rolling with the others, the players could guess why. So such
a character still seems able to act, and the GM gets a secret alert, `SecretBore` (a secret bore on
the line).

A character's `state` is "ok", "out", "dying" or "dead", and `state_seen` is what the players
believe. A character who is `secret` is an NPC whom they have not met.
"""

from collections.abc import Iterable, Iterator, Sequence

from events.base import Event
from events.fight import FightOrdered
from events.ids import CharacterId
from events.noticing import SecretBore
from replay.cast import departure_of
from replay.state import Character, State
from tracker.engine.registry import closes_a_line
from tracker.engine.request import Request


def seems_able(character: Character) -> bool:
    """True if they are standing, or if the players have met them and not seen them fall."""
    return character.state == "ok" or (character.state_seen == "ok" and not character.secret)


def gone_unseen(state: State, ids: Iterable[CharacterId]) -> dict[CharacterId, str]:
    """The names of those among them who were dismissed in secret."""
    names = {}
    for who in ids:
        if who in state.characters:
            continue
        departure = departure_of(state, who)
        if departure and departure.belief == "here":  # the players believe that they still are
            names[who] = departure.name
    return names


def alerts(state: State, ids: Sequence[CharacterId], takes_part: bool) -> Iterator[Event]:
    """An alert for each of these characters who seems able, but has fallen or gone.

    `takes_part` says whether the line includes them all the same, or skips them.
    """
    for who in ids:
        character = state.characters.get(who)
        if character and character.state != "ok" and seems_able(character):
            yield SecretBore(character.name, character.state, takes_part, secret=True)
    for name in gone_unseen(state, ids).values():
        yield SecretBore(name, "gone", takes_part, secret=True)


@closes_a_line
def left_out_of_a_group(state: State, request: Request, events: Sequence[Event]) -> Iterator[Event]:
    """Alert the GM if a line for a group skips a member whom the players believe to be there.

    `roll guards` skips a guard who was dismissed in secret, for instance. The engine calls this at
    the end of every public line.
    """
    crowd = request.crowd  # those whom the line is for, and how it called them
    # A line whose `brings_on` is False does not show the players the NPCs that it affects.
    if not (crowd and crowd.called.groups and request.brings_on):
        return
    reached = _seen_to_take_part(events)
    excepted = set(crowd.but.members(state)) if crowd.but else set()
    for name in crowd.called.groups:
        group = state.group(name)
        if group and reached.intersection(group.members):
            believed = (*group.members, *group.left_unseen)  # with those dismissed in secret
            left_out = [who for who in believed if who not in reached | excepted]
            yield from alerts(state, left_out, takes_part=False)


def _seen_to_take_part(events: Sequence[Event]) -> set[CharacterId]:
    """Those whom a public event is about, and those who get a turn in a fight."""
    seen: set[CharacterId] = set()
    for event in events:
        if not event.secret:
            seen.update(event.about)
        if isinstance(event, FightOrdered):
            for actors in event.lineup:
                seen.update(actors)
    return seen
