"""The fold for a character's footing: whether they are out (unconscious), dying or dead.

A footing is a list, since one can be both out and dying. It is empty for someone who stands. Each
character has two: the true one, and the one that the players believe.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. An Effort is a second try at a roll.
"""

from typing import TYPE_CHECKING

from events.base import Event
from events.vigueur import CameRound, WentOut
from events.wounds import Died, FellDying, Footing, Stabilised
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


FootingChange = WentOut | CameRound | FellDying | Stabilised | Died
CHANGES: dict[type[Event], tuple[set[Footing], set[Footing]]] = {  # what begins, and what ends
    WentOut: ({"out"}, set()),
    CameRound: (set(), {"out"}),
    FellDying: ({"dying"}, set()),
    Stabilised: (set(), {"dying", "dead"}),
    Died: ({"dead"}, {"dying"}),
}


def _after(footing: list[Footing], event: Event) -> list[Footing]:
    """The footing after that event. Sorting puts the worst first: dead, dying, out."""
    begun, ended = CHANGES[type(event)]
    return sorted((set(footing) | begun) - ended)


@folds
def footing_changed(state: "State", event: FootingChange) -> None:
    character = state.characters[event.who]
    if isinstance(event, FellDying) and character.latest and not character.dying:
        character.latest.left_dying = True  # an Effort on that roll may take it back
    character.footing = _after(character.footing, event)
    if isinstance(event, Died):
        # A death between two sessions counts in the next.
        character.died_in = state.session.rank + 1 if state.session.ended else state.session.rank
    if not event.secret:
        character.footing_seen = _after(character.footing_seen, event)


def is_news(event: FootingChange, state: "State") -> bool:
    """Would it change what the players believe? Getting up doesn't, after a fall they never saw."""
    seen = state.characters[event.who].footing_seen
    return _after(seen, event) != seen
