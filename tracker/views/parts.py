"""What a line of an answer holds besides its words: dice, changed numbers and offers.

A terminal prints only the words. The GM's screen uses these parts to draw dice and buttons.
"""

from attrs import frozen

from events.ids import CharacterId, Id


@frozen
class Die:
    """One die, as it fell."""

    sides: int
    face: int
    counts: bool = True  # it is a success or, where faces are added up, one of those that are kept
    is_de_du_sort: bool = False  # Système 33's “die of fate”, which is drawn apart from the others
    is_thrown_again: bool = False  # a further roll of the die before it, and no die of the pool
    is_subtracted: bool = False  # as the d4 is in 1d20 − 1d4


@frozen
class Thrown:
    """Dice that fell together. With its label and its outcome, it says all that its line does."""

    dice: tuple[Die, ...]  # none, if the table gave only the result
    outcome: str  # such as "3 successes against 2: Réussite Nette"
    label: str = ""  # such as "2d6 + 1", unless the line before says what was thrown
    who: CharacterId | None = None  # for whom they were thrown, if for anyone


@frozen
class Change:
    """A number that changed, such as someone's hit points or the water in the stock."""

    who: Id  # a character, or a stock
    label: str
    before: int | None  # None if there was no such number
    after: int | None  # None if there no longer is


@frozen
class Offer:
    """A whole line that the GM may want to play next."""

    line: str


Part = Thrown | Change | Offer
