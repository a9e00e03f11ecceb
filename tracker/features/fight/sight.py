"""What the players see of a fight.

Each `sight` gives a name and a description for the manual, and a function. That gets an event and
the state as the players know it, and returns their version of the event, or None to hide it.
"""

from events.base import Event
from events.fight import (
    FightEnded,
    FightJoined,
    FightOrdered,
    Fled,
    LineupChanged,
    Surrendered,
    Turn,
    TurnBegan,
)
from replay.state import State
from tracker.engine.secrecy.sight import of_anyone_known, sight


def those_they_know(event: FightOrdered | LineupChanged, known: State) -> Event:
    """Only the lineup (who acts in each turn), and in it only those whom the players have met."""
    lineup = []
    for turn in event.lineup:
        met = tuple(who for who in turn if who in known.characters)
        if met:
            lineup.append(met)
    if isinstance(event, FightOrdered):
        return FightOrdered(order=(), lineup=tuple(lineup))
    return LineupChanged(tuple(lineup))


def if_they_see_anyone_stand(event: TurnBegan, known: State) -> Event | None:
    """A turn, with only those in it whom the players know. It is hidden if none of them is up.

    So the players get no event for a hidden foe's turn, and the previous turn seems to go on.
    """
    seen = [known.characters[who] for who in event.actors if who in known.characters]
    if all(character.out or character.dead for character in seen):
        return None
    # `place`, the turn's index in the order, would give hidden foes away. It is blanked, as is
    # `turn`: the players' state has no order for either to refer to.
    return TurnBegan(
        event.round, place=0, turn=Turn(""), actors=tuple(character.id for character in seen)
    )


def after_the_rounds_they_saw(event: FightEnded, known: State) -> Event:
    """The fight's end, without any last round in which only hidden foes acted."""
    return FightEnded(known.fight.round) if known.fight else event


sight("A fight's order", "Those whom they have met", those_they_know)
sight("A turn", "None for a hidden foe", if_they_see_anyone_stand)
sight("A fight's end", "The rounds that they saw", after_the_rounds_they_saw)
_COMINGS_AND_GOINGS = (FightJoined, Fled, Surrendered)
sight(
    "Joining a fight, or leaving it", "Anyone they have met", of_anyone_known, *_COMINGS_AND_GOINGS
)
