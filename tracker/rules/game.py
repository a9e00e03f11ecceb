"""The protocol that each game stands behind. docs/adding-a-game.md goes through it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from attrs import Factory, frozen

from events.rolls import Modifier, Pool, Stakes, Throw
from replay.state import Character
from tracker.rules.approach import Approach, Faces

if TYPE_CHECKING:
    from icepool import Die

Dice = Callable[[int], int]  # given a die's sides, a face


class Verdict(NamedTuple):
    success: bool
    degree: int = 0

    @property
    def rank(self) -> int:
        """Higher is better."""
        return self.degree if self.success else -1 - self.degree


@frozen
class Degree:
    """What a game makes of a verdict."""

    name: str
    notable: bool = False  # worth a line in the recap
    advantage: bool = False  # gives an advantage for the rest of the scene
    brings: str = ""  # what the winner gains, which is left to the telling
    invitation: str = ""  # what it invites the GM to add


@frozen
class Profile:
    """The facts about a game that need no code."""

    title: str
    features: frozenset[str]  # the commands and keywords that not every game has
    settings: Mapping[str, str]  # survival, penalties and effort, by default
    kinds: Mapping[str, str]  # which traits make a roll physical, concentration or social
    dice_help: str  # how its dice are typed
    characteristics: tuple[str, ...] = ()  # every full sheet must give these
    starting_traits: Mapping[str, int] = Factory(dict)
    numbers: tuple[str, ...] = ()  # what else a sheet may hold
    difficulties: Mapping[str, int] = Factory(dict)
    levels: Mapping[str, int] = Factory(dict)  # names for a trait's value
    examples: Mapping[str, str] = Factory(dict)  # by command, for `help`
    usages: Mapping[str, str] = Factory(dict)  # by command, where its form is not the usual one
    summaries: Mapping[str, str] = Factory(dict)  # likewise


class Game(Protocol):
    @property
    def profile(self) -> Profile: ...

    def values(self, trait: str) -> range:
        """The values that the book allows for a trait."""

    def derived(self, traits: Mapping[str, int]) -> dict[str, int]:
        """The maxima that follow from a sheet, by track."""

    def remarks(self, traits: Mapping[str, int]) -> list[str]:
        """Where a new player character's sheet departs from the creation rules."""

    def pool(self, who: int, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """The dice for these traits, under these circumstances, penalties and conditions."""

    def own_target(self, character: Character, approach: Approach, kind: str) -> int | None:
        """The target, when the game sets it and not the GM."""

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int | None]:
        """The roll and target of the test owed for that many serious wounds."""

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        """Roll the pool."""

    def read(self, pool: Pool, faces: Faces, by: str) -> Throw:
        """Check faces against the pool, and count them."""

    def judge(self, stakes: Stakes, who: int, result: int, score: int, against: int) -> Verdict:
        """Judge a score against the target, or against the other side's score."""

    def degree(self, verdict: Verdict) -> Degree: ...

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """The chance of each result, exact for all those up to `highest`."""
