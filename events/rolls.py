"""Events for a character's roll, and for what hangs on it.

A Dilemme is a bargain: help with the roll, at a price. An Effort is a second try, for which the GM
then owes a consequence. An advantage is won by the finest kind of success, a Maître Geste.
"""

from typing import Literal

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.dice import Modifier, Throw
from events.ids import CharacterId, EntryId

RollKind = Literal["roll", "attack", "save", "endure", "delicate"]
# What a Dilemme costs. "text" is only told, and "light" and "serious" are wounds.
Price = Literal["text", "hit", "lose", "light", "serious"]
Owed = Literal["consequence", "endure"]  # an Effort's consequence, or a test to endure a wound


@frozen
class Approach:
    """How one character goes about a roll: in `phy+lance`, `phy` is the base and `lance` the trait.

    The base is a characteristic or, in the game Midjatt', a skill.
    """

    who: CharacterId
    base: str | None = None
    trait: str | None = None
    modifier: int = 0
    raw: bool = False  # typed with `raw`, so that no penalty weighs on the roll


@frozen
class Dilemme:
    """The bargain that a character takes on a roll, and its price."""

    who: CharacterId
    price: Price
    text: str = ""
    amount: int = 0


@frozen
class Pool:
    """What one character throws, and why."""

    who: CharacterId
    dice: tuple[int, ...]  # the sides of each die
    sizing: tuple[Modifier, ...]  # the traits and modifiers that decided which dice are thrown
    bonuses: tuple[Modifier, ...]  # what is added to their result


@frozen
class Side:
    """One character's part in a roll. An opposed roll has two."""

    pool: Pool
    throw: Throw
    score: int
    success: bool
    degree: int  # how well or how badly it went


@frozen
class Stakes:
    """What a roll is made against."""

    kind: RollKind
    target: int | None = None  # None against another side
    favoured: CharacterId | None = None  # who wins a tie
    impact: int | None = None  # the damage that it deals
    weapons: tuple[str, ...] = ()  # one for each side; empty if neither names a weapon


@stored("rolled", version=2)
@frozen
class Rolled(Event):
    roll: EntryId  # an Effort keeps the number of the roll that it rerolls
    stakes: Stakes
    sides: tuple[Side, ...]
    effort: CharacterId | None = None  # who rolled again

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return tuple(side.pool.who for side in self.sides)

    @property
    def throws(self) -> tuple[Throw, ...]:
        # In an Effort, only the character who makes it throws again.
        return tuple(side.throw for side in self.sides if self.effort in (None, side.pool.who))


@stored("attacked")
@frozen
class Attacked(CharacterEvent):
    """The next roll is this character's attack, in a game that leaves the harm to the GM."""

    victim: CharacterId
    traits: tuple[tuple[str, ...], ...] = ()  # the attacker's, then the victim's if they roll too

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (self.who, self.victim)


@stored("dilemme_price_paid")
@frozen
class DilemmePricePaid(CharacterEvent):
    """A Dilemme's price is paid. Unless that is a text, the loss follows as another event."""

    price: Price
    text: str
    amount: int


@stored("advantage_gained")
@frozen
class AdvantageGained(CharacterEvent):
    """The character holds one more advantage, until the scene ends."""


@stored("advantage_lost")
@frozen
class AdvantageLost(CharacterEvent):
    """An advantage is taken back: an Effort has rerolled the Maître Geste that won it."""


@stored("debt_incurred")
@frozen
class DebtIncurred(CharacterEvent):
    """Something is now owed for this character, and the GM is reminded until it is settled."""

    debt: EntryId
    what: Owed
    wounds: int = 0  # for a test to endure: how many serious wounds they had when it fell due


@stored("debt_settled")
@frozen
class DebtSettled(CharacterEvent):
    debt: EntryId
    what: Owed
