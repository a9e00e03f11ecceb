"""Dice, and what hangs on them: Dilemmes, Efforts and debts."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored


@frozen
class Modifier:
    """One named term of a roll. `name` is the user's own word for a trait or a condition."""

    kind: str
    value: int
    name: str = ""
    secret: bool = False


@frozen
class Pool:
    """What one character throws, and why."""

    who: int
    dice: tuple[int, ...]  # the sides of each die
    sizing: tuple[Modifier, ...]  # what made those dice
    bonuses: tuple[Modifier, ...]  # what is added to their result


@frozen
class Throw:
    """What fell. There are no faces when the table gave only the result."""

    by: str  # table or tool
    faces: tuple[int, ...]
    again: tuple[int, ...]  # the further rolls of the Dé du Sort
    result: int  # successes, or the total of the kept dice


@frozen
class Side:
    pool: Pool
    throw: Throw
    score: int
    success: bool
    degree: int


@frozen
class Stakes:
    """What a roll is made against."""

    kind: str  # roll, attack, save, endure or delicate
    target: int | None = None  # None against another side
    favoured: int | None = None  # who wins a tie
    impact: int | None = None


@stored("rolled")
@frozen
class Rolled(Event):
    roll: int  # an Effort keeps the number of the roll that it rerolls
    stakes: Stakes
    sides: tuple[Side, ...]
    effort: int | None = None  # who rolled again


@stored("dilemme_price_paid")
@frozen
class DilemmePricePaid(CharacterEvent):
    """For a price in Vigueur or a wound, the harm follows as an event of its own."""

    price: str  # text, hit, light or serious
    text: str
    amount: int


@stored("effort_spent")
@frozen
class EffortSpent(CharacterEvent):
    entry: int
    points_left: int | None  # None when it was the scene's Effort


@stored("advantage_gained")
@frozen
class AdvantageGained(CharacterEvent):
    pass


@stored("advantage_lost")
@frozen
class AdvantageLost(CharacterEvent):
    """An Effort replaced the Maître Geste that gave it."""


@stored("debt_incurred")
@frozen
class DebtIncurred(CharacterEvent):
    debt: int
    what: str  # consequence or endure
    wounds: int = 0  # for a test: the serious wounds borne when it fell due


@stored("debt_settled")
@frozen
class DebtSettled(CharacterEvent):
    debt: int
    what: str


@stored("consequence_told")
@frozen
class ConsequenceTold(CharacterEvent):
    text: str


@stored("narrated")
@frozen
class Narrated(CharacterEvent):
    success: bool
    text: str


@stored("dice_thrown")
@frozen
class DiceThrown(Event):
    dice: tuple[int, ...]  # the sides of each die, negative for one that is subtracted
    bonus: int
    throw: Throw
