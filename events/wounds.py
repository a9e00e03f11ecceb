"""Events for wounds, for dying and death, and for conditions: states such as "poisoned".

A wound's id, or a condition's, is the number of the entry that gave it.
"""

from typing import Literal

from attrs import frozen

from events.base import CharacterEvent, stored
from events.ids import EntryId
from events.ruleset import Nature

Footing = Literal["dead", "dying", "out"]  # how a character is, if not standing
Severity = Literal["light", "serious"]


@stored("wounded")
@frozen
class Wounded(CharacterEvent):
    wound: EntryId
    severity: Severity
    text: str


@stored("wound_treated")
@frozen
class WoundTreated(CharacterEvent):
    """The wound will heal by itself, at that game minute."""

    wound: EntryId
    text: str
    heals_at: int


@stored("wound_healed")
@frozen
class WoundHealed(CharacterEvent):
    wound: EntryId
    severity: Severity
    text: str
    at: int


@stored("fell_dying")
@frozen
class FellDying(CharacterEvent):
    roll: EntryId  # the roll that left them so


@stored("still_dying")
@frozen
class StillDying(CharacterEvent):
    """An alert for the GM: time has passed, and nobody has stabilised this dying character."""

    at: int


@stored("stabilised")
@frozen
class Stabilised(CharacterEvent):
    """The character is no longer dying."""


@stored("died")
@frozen
class Died(CharacterEvent):
    pass


@stored("condition_began", version=2)
@frozen
class ConditionBegan(CharacterEvent):
    condition: EntryId
    name: str
    modifier: int  # what it adds to rolls
    ends_at: int | None
    nature: Nature | None = None  # the one kind of roll that it weighs on
    last_round: int | None = None  # in a fight, the round in which it ends
    turn: str = ""  # it ends when this turn comes in `last_round`
    for_the_scene: bool = False


@frozen
class Course:
    """How a condition's modifier changes by itself: by 1 each period, toward `to`."""

    every: int  # minutes
    to: int
    eases: bool  # if true, `to` is 0, and the condition ends when its modifier gets there


@stored("course_set")
@frozen
class CourseSet(CharacterEvent):
    """A condition now changes by itself. Its periods count from this moment."""

    condition: EntryId
    course: Course


@stored("condition_shifted")
@frozen
class ConditionShifted(CharacterEvent):
    """A condition's modifier has moved along its course."""

    condition: EntryId
    name: str
    before: int
    after: int
    at: int
    next_at: int | None  # when it will shift again, or end
    is_at_its_worst: bool

    def stops_a_journey_at(self, minute: int) -> bool:
        return self.at == minute and self.is_at_its_worst


@stored("condition_handed_on")
@frozen
class ConditionHandedOn(CharacterEvent):
    """A condition was to end on a turn that has left the fight's order. It now ends on `turn`."""

    condition: EntryId
    turn: str


@stored("condition_ended")
@frozen
class ConditionEnded(CharacterEvent):
    condition: EntryId
    name: str
    at: int
