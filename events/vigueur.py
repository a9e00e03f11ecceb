"""Events for hit points, which these games call Vigueur. A track is one kind of them.

An Effort is a player's second try at a roll, which may undo the blow that the first one dealt.
"""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, stored
from events.ids import EntryId


@stored("impact_taken")
@frozen
class ImpactTaken(CharacterEvent):
    """The character took `impact` points of damage."""

    track: str
    impact: int
    before: int
    after: int = field(validator=ge(0))
    cause: str = ""
    roll: EntryId | None = None  # the roll that dealt it, which an Effort may take back


@stored("vigueur_regained")
@frozen
class VigueurRegained(CharacterEvent):
    track: str
    before: int
    after: int = field(validator=ge(0))
    by_effort: bool = False  # a reroll has taken a blow back


@stored("went_out")
@frozen
class WentOut(CharacterEvent):
    """The character is out of action."""


@stored("came_round")
@frozen
class CameRound(CharacterEvent):
    """The character is no longer out."""


@stored("maximum_changed")
@frozen
class MaximumChanged(CharacterEvent):
    """A track's maximum went from `before` to `after`, and `current` points are left."""

    track: str
    before: int | None
    after: int
    current: int
