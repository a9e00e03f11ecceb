"""Checking real dice against what should have been thrown."""

from itertools import chain, groupby, repeat

from events.rolls import Kept, Throw
from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.approach import Faces


def notation(dice: tuple[int, ...], kept: tuple[Kept, ...] = ()) -> str:
    """2d8 + 1d4, or 4d6kh3. A negative number of sides is a die that is subtracted."""
    terms = []
    for (sides, keep), run in groupby(zip(dice, _keeping(dice, kept), strict=True)):
        which = f"{'kh' if keep.highest else 'kl'}{keep.count}" if keep else ""
        terms.append(f"{'−' if sides < 0 else '+'} {len(list(run))}d{abs(sides)}{which}")
    return " ".join(terms).removeprefix("+ ")


def _keeping(dice: tuple[int, ...], kept: tuple[Kept, ...]) -> list[Kept | None]:
    """For each die, the rule that it falls under."""
    return [next((k for k in kept if 0 <= n - k.first < k.among), None) for n in range(len(dice))]


def summed(dice: tuple[int, ...], kept: tuple[Kept, ...], thrown: Faces, by: str) -> Throw:
    """Dice that are added up. A d10 or a d100 shows its highest face as 0."""
    if thrown.result is not None:
        counted = _counted(dice, kept, tuple(map(abs, dice)))
        return Throw(by, (), (), check_total(tuple(counted), thrown.result))
    tens = (abs(sides) if abs(sides) in (10, 100) else 0 for sides in chain(dice, repeat(0)))
    faces = tuple(face or ten for face, ten in zip(thrown.faces, tens, strict=False))
    check_faces(dice, Faces(faces))
    return Throw(by, faces, (), sum(_counted(dice, kept, faces)))


def _counted(dice: tuple[int, ...], kept: tuple[Kept, ...], faces: tuple[int, ...]) -> list[int]:
    """The faces that count, each with its die's sign."""
    counted = []
    for keep, run in groupby(range(len(dice)), _keeping(dice, kept).__getitem__):
        places = list(run)
        if keep:
            places = sorted(places, key=faces.__getitem__, reverse=keep.highest)[: keep.count]
        counted += [faces[n] if dice[n] > 0 else -faces[n] for n in places]
    return counted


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
