"""Hit points, and being out."""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, stored
from events.ids import EntryId


@stored("impact_taken")
@frozen
class ImpactTaken(CharacterEvent):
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
    by_effort: bool = False


@stored("went_out")
@frozen
class WentOut(CharacterEvent):
    pass


@stored("came_round")
@frozen
class CameRound(CharacterEvent):
    pass


@stored("maximum_changed")
@frozen
class MaximumChanged(CharacterEvent):
    track: str
    before: int | None
    after: int
    current: int
