"""Dice as they fell, and the events for dice that are thrown outside any game's rules."""

from typing import Literal

from attrs import frozen

from events.base import Event, stored

UNKNOWN_DIE = 0  # in what the players see: in place of a die's number of sides

# Who threw: the people at the table, or Veillée. "veiled" is for what the players may not see.
Hand = Literal["table", "tool", "veiled"]


@frozen
class Modifier:
    """One thing that adds to a roll or takes from it, such as `Lance +2` or `hunger −1`.

    `name` is the user's own word for a trait or a condition.
    """

    kind: str
    value: int
    name: str = ""
    secret: bool = False


@frozen
class Throw:
    """What fell. There are no faces when the table gave only the result."""

    by: Hand
    faces: tuple[int, ...]
    again: tuple[int, ...]  # the further faces of a die that the game's rules have thrown again
    result: int  # successes, or the total of the kept dice


@frozen
class Kept:
    """Of some dice that follow each other, only the highest or the lowest few count.

    For the best three of 4d6, `among` is 4 and `count` is 3.
    """

    first: int  # the index of the first of those dice
    among: int  # how many they are
    count: int  # how many are kept
    highest: bool


@stored("amount_rolled")
@frozen
class AmountRolled(Event):
    """The dice of an amount, as in `hit itz 1d4+1`."""

    dice: tuple[int, ...]  # the sides of each die
    bonus: int
    throw: Throw


@stored("dice_thrown", version=2)
@frozen
class DiceThrown(Event):
    """Some plain dice, such as 2d6+1, which are nobody's roll."""

    dice: tuple[int, ...]  # the sides of each die, negative for one that is subtracted
    bonus: int
    throw: Throw
    kept: tuple[Kept, ...] = ()

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.throw,)
