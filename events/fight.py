"""Turns and rounds."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored


@frozen
class Turn:
    """One place in the order: a character's, or else a whole group's."""

    name: str
    who: int | None = None

    @property
    def key(self) -> str:
        return self.name if self.who is None else str(self.who)


@stored("fight_ordered")
@frozen
class FightOrdered(Event):
    order: tuple[Turn, ...]


@stored("fight_joined")
@frozen
class FightJoined(CharacterEvent):
    pass


@stored("turn_began")
@frozen
class TurnBegan(Event):
    round: int
    place: int  # in the order
    turn: Turn
    actors: tuple[int, ...]


@stored("fight_ended")
@frozen
class FightEnded(Event):
    rounds: int
