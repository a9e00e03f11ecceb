"""Whether a character is standing, out, dying or dead; and which the players believe."""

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
    """The worst first."""
    begun, ended = CHANGES[type(event)]
    return sorted(({*footing} | begun) - ended)


@folds
def footing_changed(state: "State", event: FootingChange) -> None:
    character = state.characters[event.who]
    if isinstance(event, FellDying) and character.latest and not character.dying:
        character.latest.left_dying = True
    character.footing = _after(character.footing, event)
    if isinstance(event, Died):
        character.died_in = state.session.rank + state.session.ended
    if not event.secret:
        character.footing_seen = _after(character.footing_seen, event)


def is_news(event: FootingChange, state: "State") -> bool:
    """Would it change what the players believe? Getting up doesn't, after a fall they never saw."""
    seen = state.characters[event.who].footing_seen
    return _after(seen, event) != seen
