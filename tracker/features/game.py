"""What the features ask of a game's own code. Its data is in the campaign's ruleset.

A roll goes through a `Game` in this order: `pool` gathers the dice, `throw` rolls them unless the
table did, `read` counts the faces, `judge` gives a verdict, and `degree` says what comes of it.

A pool is the dice that one side throws. Its result is what the faces make, and its score is that
plus any bonus. An approach is the traits that a character rolls, and the stakes are what the roll
is against.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from events.dice import Hand, Modifier, Throw
from events.ids import CharacterId
from events.registry import Registry
from events.rolls import Approach, Pool, Rolled, RollKind, Stakes
from events.ruleset import Gauge, Ruleset
from events.wounds import Severity
from replay.state import Character, State
from tracker.engine.outcome import AgainstAnyLine, Dice, Impossible, Outcomes

if TYPE_CHECKING:
    from icepool import Die

    from tracker.features.vigueur.rules import Tally


@frozen
class Faces:
    """Dice as they were read: the faces, or only the result."""

    faces: tuple[int, ...] = ()
    again: tuple[int, ...] = ()  # the faces of the dice that were rolled again
    result: int | None = None
    by: Hand = "table"  # who rolled them


class Verdict(NamedTuple):
    """Whether a roll succeeded, and by how much it succeeded or failed."""

    success: bool
    degree: int = 0

    @property
    def rank(self) -> int:
        """One number that orders all verdicts: the higher, the better."""
        if self.success:
            return self.degree  # 0, 1, 2… for ever better successes
        return -1 - self.degree  # -1, -2, -3… for ever worse failures


@frozen
class Degree:
    """What a game makes of a verdict."""

    notable: bool = False  # worth a line in the recap
    advantage: bool = False  # gives an advantage for the rest of the scene
    invites: bool = False  # a consequence may be added, though none is owed


class Game(ABC):
    """One game's rules for rolls. The flags say which of the shared mechanisms it uses."""

    has_dice = True
    has_tests = True  # the game has tests of endurance: the rolls owed for serious wounds
    # A target is the number that a roll must reach. The next two flags make three kinds of game:
    # - with both, the GM must give a target or an opponent, as in `roll ana phy vs 2`;
    # - with only `has_targets`, the GM may leave that out, and `own_target` then gives the target;
    # - without `has_targets`, `vs` is refused, since the skill itself sets the target.
    needs_target = True
    has_targets = True
    has_attacks = False  # the game has its own rule for an attack's damage
    has_dilemmes = False  # a player may pay a price, called a Dilemme, to improve a roll
    has_efforts = False  # a player may spend an Effort to improve a roll
    has_favour = False  # the GM says who wins a tie
    invites_consequences = False  # after some rolls, the GM is invited to add one
    penalises_endure = False  # penalties count in a test of endurance too
    numbers: tuple[str, ...] = ()  # what a sheet may hold, besides traits and hit points
    starting_value: int | None = None  # what each trait starts at; None if a sheet must give them

    def as_played_in(self, state: State) -> "Game":
        """This game, as that campaign has it.

        A game with no code of its own takes its shape from the campaign's ruleset.
        """
        return self

    def characteristics(self, ruleset: Ruleset) -> list[str]:
        """The traits that every full sheet must give."""
        return list(ruleset.traits) if self.starting_value is None else []

    def wound_term(self, severity: Severity, count: int, secret: bool) -> Modifier:
        """The modifier to a roll for that many wounds of one severity.

        House rule: a light wound is a point of penalty, and a serious one is two.
        """
        points = 2 if severity == "serious" else 1
        return Modifier(f"{severity}_wounds", -points * count, secret=secret)

    def own_target(
        self, character: Character, approach: Approach, kind: RollKind, pool: Pool
    ) -> int | None:
        """The target, when the game sets it and not the GM."""
        return None

    def untrained(self, state: State, kind: RollKind) -> int:
        """What a trait is worth to someone whose sheet lacks it."""
        return 0

    def aftermath(self, state: State, rolled: Rolled, tally: "Tally") -> Outcomes:
        """Yield what follows from one of the game's own kinds of roll. By default, nothing does.

        `tally` keeps everyone's hit points while the line is played, since `state` changes only
        afterwards. Its methods yield the events for any points that the roll takes or gives back.
        """
        yield from ()

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        """Roll the pool's dice for the GM."""
        return Faces(tuple(map(dice, pool.dice)), by="tool")

    @abstractmethod
    def values(self, ruleset: Ruleset, trait: str) -> range:
        """The values that the book allows for a trait."""

    @abstractmethod
    def pool(self, who: CharacterId, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """The dice for these traits, under these circumstances, penalties and conditions."""

    @abstractmethod
    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int | None]:
        """The roll and target of the test owed for that many serious wounds."""

    @abstractmethod
    def read(self, pool: Pool, faces: Faces) -> Throw:
        """Check faces against the pool, and count them."""

    @abstractmethod
    def judge(
        self, stakes: Stakes, who: CharacterId, result: int, score: int, against: int
    ) -> Verdict:
        """Compare a score with the target, or with the other side's score.

        Against another side, a higher score must never give a worse verdict.
        """

    @abstractmethod
    def degree(self, verdict: Verdict) -> Degree:
        """What a success or a failure of that size brings with it."""

    @abstractmethod
    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """The chance of each result, exact for all those up to `highest`."""


GAMES = Registry[str, Game]()  # by `ruleset.base`: the name of the game whose code a ruleset uses


def game_of(state: State) -> Game:
    """The rules of the game that this campaign plays."""
    return GAMES[state.ruleset.base].as_played_in(state)


def has_dice(state: State) -> bool:
    return game_of(state).has_dice


def gauge_of(state: State, key: str) -> Gauge:
    """The gauge with that key, such as hunger.

    The line is refused if there is none: a correction may have taken away the import that brought
    it.
    """
    if all(gauge.key != key for gauge in state.ruleset.gauges):
        raise Impossible(AgainstAnyLine.RULE_GONE(text=key))
    return state.ruleset.gauge(key)
