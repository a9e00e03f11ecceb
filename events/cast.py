"""Events for who is in the story, under which name, and in which groups."""

from attrs import Factory, frozen

from events.advancement import TraitBought
from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId
from events.travel import PaceSet
from events.wounds import ConditionBegan, Footing, Wounded, WoundTreated


@stored("character_created")
@frozen
class CharacterCreated(CharacterEvent):
    name: str
    player: bool  # or else an NPC
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, impact, pool and the like
    gauges: dict[str, int] = Factory(dict)  # hunger, fatigue and the like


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
    """The character has left the story. The state drops their sheet."""

    name: str


@stored("grouped")
@frozen
class Grouped(Event):
    """A name now calls these characters together. `npc Wolf x3` makes such a group: a wave."""

    name: str
    members: tuple[CharacterId, ...]
    numbered: int  # for a wave of NPCs, the last number given out; else 0


@stored("left_out_of_group")
@frozen
class LeftOutOfGroup(Event):
    """The GM gave a group a new list of members, which lacks these. It changes no state."""

    members: tuple[CharacterId, ...]


@stored("went_away")
@frozen
class WentAway(CharacterEvent):
    """The character is absent for now, so that `all` leaves them out."""


@stored("came_back")
@frozen
class CameBack(CharacterEvent):
    """The character who was away is present again."""


@stored("returned")
@frozen
class Returned(CharacterCreated):
    """Someone who was dismissed is back, with their whole sheet: the state no longer had it."""

    hidden: bool = False  # the players have not met them
    known_as: str = ""  # the players' name for them, if it differs
    groups: tuple[str, ...] = ()
    gauges_since: dict[str, int] = Factory(dict)  # the minute at which each gauge last moved
    timers: dict[str, int] = Factory(dict)  # the minutes run up towards each gauge's next move
    footing: tuple[Footing, ...] = ()  # out, dying or dead; empty if they are none of those
    footing_seen: tuple[Footing, ...] = ()  # the same, as the players believe it
    wounds: tuple[Wounded, ...] = ()
    treated: tuple[WoundTreated, ...] = ()
    conditions: tuple[ConditionBegan, ...] = ()
    bought: tuple[TraitBought, ...] = ()  # what they spent experience on
    paces: tuple[PaceSet, ...] = ()  # the gauges that fall at a rate of their own for them
    lore: dict[str, int] = Factory(dict)
    items: dict[str, int] = Factory(dict)
