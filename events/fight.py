"""Events for a fight's order, its turns and its rounds."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId


@frozen
class Turn:
    """One place in the order: a character's, or else a whole group's."""

    name: str
    who: CharacterId | None = None

    @property
    def key(self) -> str:
        """What tells this turn from the others: its character's id, or its group's name."""
        return self.name if self.who is None else str(self.who)


@stored("fight_ordered", version=3)
@frozen
class FightOrdered(Event):
    """A fight has begun, or has a new order of turns."""

    order: tuple[Turn, ...]
    lineup: tuple[tuple[CharacterId, ...], ...]  # who acts in each turn
    left_out: tuple[CharacterId, ...] = ()  # those who can act, but have lost their turn


@stored("lineup_changed")
@frozen
class LineupChanged(Event):
    """The order is the same, but others act in one of its turns: a second wave has come, say."""

    lineup: tuple[tuple[CharacterId, ...], ...]


@stored("fight_joined")
@frozen
class FightJoined(CharacterEvent):
    """The character has come into the fight, or back into it."""


@stored("turn_began")
@frozen
class TurnBegan(Event):
    round: int
    place: int  # the turn's index in the fight's order
    turn: Turn
    actors: tuple[CharacterId, ...]


@stored("fight_ended")
@frozen
class FightEnded(Event):
    rounds: int  # how many it lasted


@stored("fled")
@frozen
class Fled(CharacterEvent):
    pass


@stored("surrendered")
@frozen
class Surrendered(CharacterEvent):
    pass
