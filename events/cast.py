"""Who is in the story, under which name, and in which groups."""

from attrs import Factory, frozen

from events.base import CharacterEvent, Event, stored


@stored("character_created")
@frozen
class CharacterCreated(CharacterEvent):
    name: str
    player: bool
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, impact, pool and the like
    gauges: dict[str, int] = Factory(dict)


@stored("appeared")
@frozen
class Appeared(CharacterEvent):
    """A public line has used a secret NPC, so the players learn a name for it."""

    name: str


@stored("renamed")
@frozen
class Renamed(CharacterEvent):
    before: str
    after: str


@stored("dismissed")
@frozen
class Dismissed(CharacterEvent):
    name: str


@stored("grouped")
@frozen
class Grouped(Event):
    name: str
    members: tuple[int, ...]
    numbered: int  # for a wave of NPCs, the last number given out; else 0


@stored("went_away")
@frozen
class WentAway(CharacterEvent):
    pass


@stored("came_back")
@frozen
class CameBack(CharacterEvent):
    pass
