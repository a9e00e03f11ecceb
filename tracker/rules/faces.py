"""Checking real dice against what should have been thrown."""

from itertools import groupby

from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.approach import Faces


def notation(dice: tuple[int, ...]) -> str:
    """2d8 + 1d4. A negative number of sides is a die that is subtracted."""
    terms = (
        f"{'−' if sides < 0 else '+'} {len(list(run))}d{abs(sides)}" for sides, run in groupby(dice)
    )
    return " ".join(terms).removeprefix("+ ")


def check_faces(dice: tuple[int, ...], thrown: Faces) -> None:
    """As many faces as dice, each one possible on its die."""
    expected = _("Throw {dice} and type the faces, in that order.", dice=notation(dice))
    if len(thrown.faces) != len(dice):
        raise Refusal(
            _(
                "Expected {dice}, got {given}.",
                dice=words.dice_count(len(dice)),
                given=len(thrown.faces),
            ),
            expected,
        )
    for sides, face in zip(dice, thrown.faces, strict=True):
        if not 1 <= face <= abs(sides):
            message = _("A d{sides} has no {face}.", sides=abs(sides), face=face)
            raise Refusal(message, expected)


def check_total(kept: tuple[int, ...], total: int) -> int:
    """A total that the kept dice can make."""
    lowest = sum(1 if sides > 0 else sides for sides in kept)
    highest = sum(sides if sides > 0 else -1 for sides in kept)
    if not lowest <= total <= highest:
        raise Refusal(
            _("{dice} can't total {total}.", dice=notation(kept), total=total),
            _(
                "Give the dice alone, from {lowest} to {highest}: modifiers are added for you.",
                lowest=lowest,
                highest=highest,
            ),
        )
    return total
