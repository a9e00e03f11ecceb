"""What the players see of the events of things that are carried.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.base import Event
from events.gear import (
    HoldingChanged,
    ImpactAbsorbed,
    LoadChanged,
    ThingDescribed,
    ThingNamed,
    ThingPassed,
)
from replay.state import State
from tracker.engine.secrecy.sight import never, of_player_characters, of_the_partys, sight, whole


def between_people_they_know(event: ThingPassed, known: State) -> Event | None:
    return event if known.characters.keys() >= set(event.about) else None


sight(
    "Packs and loads", "Their own, and their followers'", of_the_partys, HoldingChanged, LoadChanged
)
sight("A thing handed over", "If they know both sides", between_people_they_know)
sight("What a thing weighs and does", "All", whole, ThingDescribed)
sight("What armour stops", "Only their own", of_player_characters, ImpactAbsorbed)
sight("A new thing", "Nothing: it may be an NPC's", never, ThingNamed)
