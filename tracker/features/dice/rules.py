"""Checking real dice against what should have been thrown, and making any roll such as 2d6+1.

Dice are given by their numbers of sides: (6, 6, -4) is 2d6 − 1d4. A `Kept` says that of some dice
only the highest or the lowest few count, as in 4d6kh3.

A `@decides` function turns a request (a typed line, once understood) into events. `secrecy` says
when a kind of line may be kept from the players (`WORDS`: always, as it changes no sheet).
"""

from itertools import groupby

from attrs import frozen

from events.dice import DiceThrown, Kept, Throw
from replay.state import State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.game import Faces


class AgainstDice(Code):
    WRONG_COUNT = "wrong_count"
    NO_SUCH_FACE = "no_such_face"
    NO_SUCH_TOTAL = "no_such_total"
    DICE_NEEDED = "dice_needed"


@stored_request("throw_dice", version=2)
@frozen
class ThrowDice(Request):
    sides: tuple[int, ...]  # negative for a die that is subtracted
    bonus: int
    dice: tuple[Faces | None, ...] = ()  # empty when no `=` was typed; None for a `?`
    kept: tuple[Kept, ...] = ()

    secrecy = Secrecy.WORDS


@decides
def throw_dice(state: State, request: ThrowDice, dice: Dice) -> Outcomes:
    """Add up the faces that were typed. If there are none, the tool rolls."""
    typed = request.dice[0] if request.dice else None
    faces = typed or Faces(tuple(dice(abs(sides)) for sides in request.sides), by="tool")
    throw = summed(request.sides, request.kept, faces)
    yield DiceThrown(request.sides, request.bonus, throw, request.kept)


def notation(dice: tuple[int, ...], kept: tuple[Kept, ...] = ()) -> str:
    """Those dice as they are written: "2d8 + 1d4", or "4d6kh3"."""
    terms = []
    dice_and_rules = zip(dice, _keeping(dice, kept), strict=True)
    for (sides, keep), alike in groupby(dice_and_rules):
        sign = "−" if sides < 0 else "+"
        term = f"{sign} {len(list(alike))}d{abs(sides)}"
        if keep:
            term += f"kh{keep.count}" if keep.highest else f"kl{keep.count}"
        terms.append(term)
    return " ".join(terms).removeprefix("+ ")


def _keeping(dice: tuple[int, ...], kept: tuple[Kept, ...]) -> list[Kept | None]:
    """For each die, the rule of keeping that it falls under, or None if it always counts."""
    return [_rule_at(place, kept) for place in range(len(dice))]


def _rule_at(place: int, kept: tuple[Kept, ...]) -> Kept | None:
    for keep in kept:
        if keep.first <= place < keep.first + keep.among:
            return keep
    return None


def summed(dice: tuple[int, ...], kept: tuple[Kept, ...], thrown: Faces) -> Throw:
    """Check what was thrown against those dice, and add it up."""
    if thrown.result is not None:  # only a total was given
        # With every die on its highest face, the faces that count are the sides of the kept dice.
        kept_dice = _counted(dice, kept, faces=tuple(map(abs, dice)))
        total = check_total(tuple(kept_dice), thrown.result)
        return Throw(thrown.by, faces=(), again=(), result=total)
    faces = _with_zero_as_highest(dice, thrown.faces)
    check_faces(dice, Faces(faces))
    return Throw(thrown.by, faces, again=(), result=sum(_counted(dice, kept, faces)))


def _with_zero_as_highest(dice: tuple[int, ...], faces: tuple[int, ...]) -> tuple[int, ...]:
    """Those faces, with a 0 on a d10 or a d100 read as 10 or 100. There may be too many or few."""
    read = list(faces)
    for place, (sides, face) in enumerate(zip(dice, faces, strict=False)):
        if face == 0 and abs(sides) in (10, 100):
            read[place] = abs(sides)
    return tuple(read)


def _counted(dice: tuple[int, ...], kept: tuple[Kept, ...], faces: tuple[int, ...]) -> list[int]:
    """The faces that count, each with its die's sign."""
    return [faces[n] if dice[n] > 0 else -faces[n] for n in places_kept(dice, kept, faces)]


def places_kept(dice: tuple[int, ...], kept: tuple[Kept, ...], faces: tuple[int, ...]) -> list[int]:
    """The places of the dice that count, from 0, given the faces that they show."""
    rules = _keeping(dice, kept)
    counted = []
    for keep, run in groupby(range(len(dice)), key=lambda place: rules[place]):
        places = list(run)
        if keep:
            places.sort(key=lambda place: faces[place], reverse=keep.highest)
            places = places[: keep.count]
        counted += places
    return counted


def check_faces(dice: tuple[int, ...], thrown: Faces) -> None:
    """Raise `Impossible` unless there are as many faces as dice, each one possible on its die."""
    if len(thrown.faces) != len(dice):
        count = len(dice)
        given = len(thrown.faces)
        raise Impossible(AgainstDice.WRONG_COUNT(count=count, given=given, dice=notation(dice)))
    for sides, face in zip(map(abs, dice), thrown.faces, strict=True):
        if not 1 <= face <= sides:
            raise Impossible(AgainstDice.NO_SUCH_FACE(sides=sides, face=face, dice=notation(dice)))


def check_total(kept: tuple[int, ...], total: int) -> int:
    """Return that total if the kept dice can make it, or else raise `Impossible`."""
    # A die that is subtracted has negative sides: -4 gives from -4 to -1.
    lowest = sum(1 if sides > 0 else sides for sides in kept)
    highest = sum(sides if sides > 0 else -1 for sides in kept)
    if not lowest <= total <= highest:
        figures = {"total": total, "lowest": lowest, "highest": highest}
        raise Impossible(AgainstDice.NO_SUCH_TOTAL(dice=notation(kept), **figures))
    return total
