"""What the players see of a strike. Its dice are a roll's, which `rolls/sight.py` veils.

A strike is an attack in a game with no rule for damage: an ordinary roll that names its victim.

`sight` takes two texts for the manual (what it is, and how much of it they see), then the function
that filters those events for the players, which also gets the state that they know.
"""

from events.base import Event
from events.rolls import Attacked
from replay.state import State
from tracker.engine.secrecy.sight import sight


def without_its_traits(event: Attacked, known: State) -> Event | None:
    """Who attacks whom, if they have met both. The traits would give away an NPC's sheet."""
    if all(who in known.characters for who in event.about):
        return Attacked(event.who, event.victim)
    return None


sight("An attack that deals no Impact", "Who attacks whom", without_its_traits)
