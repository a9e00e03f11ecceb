"""Reading an amount: a number (`3`), a sum (`2+1`), or dice for the tool to roll (`1d4+1`).

Dice are rolled as the line is read. So a request holds only numbers, and no correction can roll
them again. In each function, `what` names the thing that is wanted, for use in a refusal.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it.
`reader.within` turns digits into a number, and refuses one that is out of bounds.
"""

import re

from events.dice import AmountRolled, Throw
from replay.spelling import bare
from tracker import limits
from tracker.i18n import N_, _
from tracker.language.reader import MOST_DIGITS, Reader
from tracker.refusal import Refusal

_DICE_OR_NUMBER = r"(?:[0-9]*d[0-9]+|[0-9]+)"  # `2d6`, `d6` or `3`
SUM = rf"{_DICE_OR_NUMBER}(?:\s*[+-]\s*(?:[+-]\s*)?{_DICE_OR_NUMBER})*"  # `2d6 + 1`, `d6 + -1`
# A sum with any sign before it, unless it is only the start of `3h`, `3.5`, `3:00` or `3%`.
_AMOUNT = re.compile(rf"(?:(?P<sign>[+-])\s*)?{SUM}(?![\w.:%]|,[0-9])", re.IGNORECASE)
# One term of a sum. Its groups are: its signs; then a count and sides, or else a plain number.
_TERM = re.compile(r"([-+\s]*)(?:([0-9]*)d([0-9]+)|([0-9]+))", re.IGNORECASE)

_SPELLED_OUT = {
    1: "one a an un une",
    2: "two deux",
    3: "three trois",
    4: "four quatre",
    5: "five cinq",
    6: "six",
    7: "seven sept",
    8: "eight huit",
    9: "nine neuf",
    10: "ten dix",
    11: "eleven onze",
    12: "twelve douze",
}
IN_WORDS = {word: n for n, spellings in _SPELLED_OUT.items() for word in spellings.split()}
TOO_MANY_DICE = (  # a message and its hint
    N_("That is {count} dice, and a roll has at most {limit}."),
    N_("Check the numbers in the line and on the sheet."),
)
BY = "by de du for of pour"  # words that may come before a change, as in `heal Ana by 2`


def at_amount(reader: Reader) -> bool:
    """Does an amount in figures or dice come next?"""
    return reader.sees(_AMOUNT) is not None


def in_words(reader: Reader) -> bool:
    """Does an amount in words come next, such as `two` or `deux`?

    A word for 1 counts only at the end, or before a ration: `hit Ana a fall` lacks its amount.
    """
    word = reader.bare_word
    if word not in IN_WORDS:
        return False
    if IN_WORDS[word] == 1:
        following = reader.text[reader.at :].split(maxsplit=1)[1:]  # the rest of the line, if any
        if following and not following[0].lower().startswith("ration"):
            return False
    return not reader.roster.knows(word)  # a word that may be someone's name is no number


def at_sign(reader: Reader) -> bool:
    """Does an amount with a sign come next, such as `+2` or `-1d4`?"""
    found = reader.sees(_AMOUNT)
    return bool(found and found["sign"])


def amount(reader: Reader, what: str, lowest: int = 0, highest: int = limits.NUMBER) -> int:
    """Take an amount, and return its value. Refuse one that is missing or out of bounds."""
    if in_words(reader):
        number = IN_WORDS[bare(reader.word(what))]
        return reader.within(str(number), what, lowest, highest)
    found = reader.takes(_AMOUNT)
    if not found:
        raise reader.wanted(what)
    return worked_out(reader, found[0], what, lowest, highest)


def change(reader: Reader, what: str, bound: int = limits.NUMBER) -> int:
    """Take an amount that has a sign. Without one, nobody could tell a change from a new value."""
    if not at_sign(reader):
        signed = _("{what} with its sign, such as +1 or -1", what=what)
        raise reader.wanted(signed)
    return amount(reader, what, -bound, bound)


def worked_out(reader: Reader, typed: str, what: str, lowest: int, highest: int) -> int:
    """Add up a sum such as `2d6+1`, rolling its dice.

    Whether a line is accepted never hangs on the dice. So it is the best possible roll that must be
    within bounds, and a roll below `lowest` counts as `lowest`.
    """
    dice: list[int] = []  # the sides of each die; negative for one that is subtracted
    bonus = 0
    for signs, count, sides, number in _TERM.findall(typed):
        sign = -1 if signs.count("-") % 2 else 1  # two minuses cancel out
        if not number:
            dice += dice_of(reader, sign, count, sides, so_far=len(dice))
            continue
        if len(number) > MOST_DIGITS:
            reader.within(number, what, lowest, highest)  # which refuses it
        bonus += sign * int(number)
    # At best, a die that is added shows its highest face, and one that is subtracted shows 1.
    best_possible = bonus + sum(sides if sides > 0 else -1 for sides in dice)
    reader.within(str(best_possible), what, lowest, highest)
    if not dice:
        return bonus
    roll = _roll(reader, tuple(dice), bonus)
    return max(lowest, roll.throw.result + bonus)


def dice_of(reader: Reader, sign: int, count: str, sides: str, so_far: int) -> list[int]:
    """Return the sides of each die of a term: [6, 6] for `2d6`, and [-6, -6] for `-2d6`.

    `so_far` is how many dice the sum's earlier terms have.
    """
    how_many = reader.within(count or "1", _("a number of dice"), 1, limits.DICE)
    if so_far + how_many > limits.DICE:
        raise too_many_dice(so_far + how_many)
    die = sign * reader.within(sides, _("a number of sides"), 1, limits.SIDES)
    return [die for _each in range(how_many)]


def too_many_dice(count: int) -> Refusal:
    message, hint = TOO_MANY_DICE
    return Refusal(_(message, count=count, limit=limits.DICE), _(hint))


def _roll(reader: Reader, dice: tuple[int, ...], bonus: int) -> AmountRolled:
    """Roll those dice, and note the roll on the reader, which puts it in the request."""
    roll = AmountRolled(dice, bonus, _throw(reader, dice))
    reader.rolled.append(roll)
    return roll


def _throw(reader: Reader, dice: tuple[int, ...]) -> Throw:
    """Return what those dice show.

    If the line is being read again, `reader.recorded` has its earlier rolls. Each is used once,
    in place of rolling the same dice anew.
    """
    for earlier in reader.recorded:
        if earlier.dice == dice:
            reader.recorded.remove(earlier)
            return earlier.throw
    faces = tuple(reader.dice(abs(sides)) for sides in dice)
    total = sum(face if sides > 0 else -face for sides, face in zip(dice, faces, strict=True))
    return Throw(by="tool", faces=faces, again=(), result=total)
