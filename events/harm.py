"""Vigueur, wounds and conditions."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("impact_taken")
@frozen(slots=False)
class ImpactTaken(CharacterEvent):
    track: str  # vigueur or mental
    impact: int
    before: int
    after: int
    cause: str = ""
    roll: int | None = None  # the roll that dealt it, which an Effort may take back


@stored("vigueur_regained")
@frozen(slots=False)
class VigueurRegained(CharacterEvent):
    track: str
    before: int
    after: int
    by_effort: bool = False


@stored("went_out")
@frozen(slots=False)
class WentOut(CharacterEvent):
    pass


@stored("came_round")
@frozen(slots=False)
class CameRound(CharacterEvent):
    pass


@stored("wounded")
@frozen(slots=False)
class Wounded(CharacterEvent):
    wound: int
    severity: str  # light or serious
    text: str


@stored("wound_treated")
@frozen(slots=False)
class WoundTreated(CharacterEvent):
    wound: int
    text: str
    heals_at: int


@stored("wound_healed")
@frozen(slots=False)
class WoundHealed(CharacterEvent):
    wound: int
    severity: str
    text: str
    at: int


@stored("fell_dying")
@frozen(slots=False)
class FellDying(CharacterEvent):
    roll: int


@stored("stabilised")
@frozen(slots=False)
class Stabilised(CharacterEvent):
    pass


@stored("died")
@frozen(slots=False)
class Died(CharacterEvent):
    pass


@stored("condition_began")
@frozen(slots=False)
class ConditionBegan(CharacterEvent):
    condition: int
    name: str
    modifier: int
    ends_at: int | None


@stored("condition_ended")
@frozen(slots=False)
class ConditionEnded(CharacterEvent):
    condition: int
    name: str
    at: int
