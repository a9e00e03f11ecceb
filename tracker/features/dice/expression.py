"""Reading and writing any dice, such as 2d6+1 or 4d6kh3.

A `Reader` is a cursor on the line: `sees` looks ahead.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.dice import Kept
from tracker import limits
from tracker.features.dice.rules import notation
from tracker.i18n import _
from tracker.language import amounts
from tracker.language.reader import Reader

# One term of a sum.
_TERM = re.compile(
    r"(?P<signs>(?:[+-]\s*){0,2})"  # `+`, `-`, or two as in `+ -1`
    r"(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"  # either dice: `2d6`, `d20` or `d%`,
    r"(?:(?P<keep>k[hl]?)(?P<kept>[0-9]*))?"  # perhaps keeping the highest or lowest: `kh3`, `kl`;
    r"|(?P<number>[0-9]+))"  # or a plain number
    r"(?![\w.%])",  # and the term ends there, unlike the 2 of `2.5`
    re.IGNORECASE,
)


class Expression(NamedTuple):
    """Some dice and a bonus. 2d6+1 has the sides (6, 6) and the bonus 1."""

    sides: tuple[int, ...]  # negative for a die that is subtracted
    bonus: int
    kept: tuple[Kept, ...]  # for each term such as 4d6kh3, which of its dice count

    @property
    def typed(self) -> str:
        """As it would be typed, such as `2d6+1`."""
        dice = notation(self.sides, self.kept).replace("−", "-").replace(" ", "")
        return f"{dice}{self.bonus:+}" if self.bonus else dice


def read_expression(reader: Reader) -> Expression:
    """Read a sum of dice and numbers, such as `2d8 + 1d4 - 1`. It must have at least one die."""
    sides: list[int] = []
    kept: list[Kept] = []
    bonus = 0
    for term in _terms(reader):
        is_negative = term["signs"].count("-") == 1  # two minus signs cancel
        sign = -1 if is_negative else 1
        if term["number"]:
            bonus += sign * reader.within(term["number"], _("a modifier"), 0, limits.NUMBER)
            continue
        faces = term["sides"].replace("%", "100")
        # The sides of each die of this term. The count so far is given to check the limit on dice.
        more = amounts.dice_of(reader, sign, term["count"], faces, len(sides))
        if term["keep"]:
            count = reader.within(term["kept"] or "1", _("a number of dice"), 1, len(more))
            highest = term["keep"].lower() != "kl"
            kept.append(Kept(first=len(sides), among=len(more), count=count, highest=highest))
        sides += more
    if not sides:
        raise reader.wanted(_("dice such as 2d6+1"))
    return Expression(tuple(sides), bonus, tuple(kept))


def _terms(reader: Reader) -> Iterator[re.Match[str]]:
    """Read the terms of a sum, one at a time. Each but the first must have a sign."""
    term = reader.sees(_TERM)
    while term:
        reader.move_to(term.end())
        yield term
        term = reader.sees(_TERM)
        if term and not term["signs"]:
            return
