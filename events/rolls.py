"""Dice, and what hangs on them: Dilemmes, Efforts and debts."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.strict import recurs


@frozen(slots=False)
class Modifier:
    """One named term of a roll. `name` is the user's own word for a trait or a condition."""

    kind: str
    value: int
    name: str = ""
    secret: bool = False


@recurs
@frozen(slots=False)
class Pool:
    """What one character throws, and why."""

    who: int
    dice: tuple[int, ...]  # the sides of each die
    sizing: tuple[Modifier, ...]  # what made those dice
    bonuses: tuple[Modifier, ...]  # what is added to their result


@frozen(slots=False)
class Throw:
    """What fell. There are no faces when the table gave only the result."""

    by: str  # table or tool
    faces: tuple[int, ...]
    again: tuple[int, ...]  # the further rolls of the Dé du Sort
    result: int  # successes, or the total of the kept dice


@frozen(slots=False)
class Side:
    pool: Pool
    throw: Throw
    score: int
    success: bool
    degree: int


@frozen(slots=False)
class Stakes:
    """What a roll is made against."""

    kind: str  # roll, attack, save, endure or delicate
    target: int | None = None  # None against another side
    favoured: int | None = None  # who wins a tie
    impact: int | None = None


@stored("rolled")
@frozen(slots=False)
class Rolled(Event):
    roll: int  # an Effort keeps the number of the roll that it rerolls
    stakes: Stakes
    sides: tuple[Side, ...]
    effort: int | None = None  # who rolled again


@stored("dilemme_price_paid")
@frozen(slots=False)
class DilemmePricePaid(CharacterEvent):
    """For a price in Vigueur or a wound, the harm follows as an event of its own."""

    price: str  # text, hit, light or serious
    text: str
    amount: int


@stored("effort_spent")
@frozen(slots=False)
class EffortSpent(CharacterEvent):
    entry: int
    points_left: int | None  # None when it was the scene's Effort


@stored("advantage_gained")
@frozen(slots=False)
class AdvantageGained(CharacterEvent):
    pass


@stored("advantage_lost")
@frozen(slots=False)
class AdvantageLost(CharacterEvent):
    """An Effort replaced the Maître Geste that gave it."""


@stored("debt_incurred")
@frozen(slots=False)
class DebtIncurred(CharacterEvent):
    debt: int
    what: str  # consequence or endure
    wounds: int = 0  # for a test: the serious wounds borne when it fell due


@stored("debt_settled")
@frozen(slots=False)
class DebtSettled(CharacterEvent):
    debt: int
    what: str


@stored("consequence_told")
@frozen(slots=False)
class ConsequenceTold(CharacterEvent):
    text: str


@stored("narrated")
@frozen(slots=False)
class Narrated(CharacterEvent):
    success: bool
    text: str


@frozen(slots=False)
class Kept:
    """Of some dice that follow each other, only the highest or the lowest few count."""

    first: int
    among: int
    count: int
    highest: bool


@stored("amount_rolled")
@frozen(slots=False)
class AmountRolled(Event):
    """The dice of an amount, as in `hit itz 1d4+1`."""

    dice: tuple[int, ...]
    bonus: int
    throw: Throw


@stored("dice_thrown")
@frozen(slots=False)
class DiceThrown(Event):
    dice: tuple[int, ...]  # the sides of each die, negative for one that is subtracted
    bonus: int
    throw: Throw
    kept: tuple[Kept, ...] = ()
