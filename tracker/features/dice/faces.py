"""Reading the dice that really fell, which end a line: `= 5 5 1 / 4 2`.

A `/` parts the sides of a roll. A `?` in place of a side's faces has the tool roll for it. Dice
that are added up may also be given as `total 7`, or pasted from Roll20's chat.

A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, and `takes` moves past
a match.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from tracker import limits, words
from tracker.engine.request import Request
from tracker.features.game import Faces
from tracker.i18n import N_, _
from tracker.language import amounts, prose
from tracker.language.drafts.fields import opened
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, did_you_mean
from tracker.refusal import Incomplete, Malformed, Refusal, Suggestion

EQUALS = re.compile("=")
BY_THE_TOOL = "?"  # in place of a side's faces
TOOL = re.compile(re.escape(BY_THE_TOOL))
_SLASH = re.compile("/")
_COUNT = re.compile(r"[0-9]+")
# Roll20 shows `/r 2d8 + 1d4` as (6+5)+(2) = 13. A group may be empty, as for 0d4. The total after
# the `=` is ignored, since Veillée adds the faces up itself.
_ROLL20 = re.compile(
    r"(?:rolling[\s0-9dkhl+-]*)?"  # perhaps `rolling 2d8 + 1d4`
    r"(?P<faces>(?:\([0-9\s+]*\)\s*(?:[+-]\s*(?=\())?)+)"  # `(6+5)+(2)`
    r"(?:\+\s*0(?![0-9])\s*)?"  # perhaps `+0`
    r"(?P<modifier>[+-]\s*[0-9]{1,7})?"  # perhaps `+3`
    r"\s*(?:=\s*-?[0-9]+)?",  # perhaps `= 13`
    re.IGNORECASE,
)
FACE = re.compile(r"[0-9]+(?![\w.])")  # a whole number, and not the start of `2d6` or `2.5`

ReadSide = Callable[[Reader], Faces]  # reads one side's dice, in a game's own way
R = TypeVar("R", bound=Request)  # one that has `dice`


def thrown(
    reader: Reader, request: R, read: ReadSide, sides: int = 1, throwers: Sequence[str] = ()
) -> R:
    """Read the dice that follow `=`, if there is one, and return that request with them.

    `sides` is how many throw. `throwers` are their names, for a refusal, if several roll together.
    """
    if reader.takes(EQUALS):
        return _with_dice(request, _each_side(reader, read, sides, throwers))
    if reader.sees(FACE):
        _refuse_faces_with_no_equals(reader, request, read, sides)
    return request


def _with_dice(request: R, dice: tuple[Faces | None, ...]) -> R:
    changes: dict[str, Any] = {"dice": dice}
    return attrs.evolve(request, **changes)


def _one_side(reader: Reader, read: ReadSide) -> Faces | None:
    return None if reader.takes(TOOL) else read(reader)


def _each_side(
    reader: Reader, read: ReadSide, sides: int, throwers: Sequence[str]
) -> tuple[Faces | None, ...]:
    """Read each side's dice, with None for a `?`. A lone `?` stands for every side."""
    dice = [_one_side(reader, read)]
    while reader.takes(_SLASH):
        dice.append(_one_side(reader, read))
    if dice == [None]:
        return tuple(None for _side in range(sides))
    if len(dice) == sides:
        return tuple(dice)
    if sides == 1:
        raise reader.refuse(_("Only one side throws dice here, so there is no `/`."))
    message = _("Two sides roll here.")
    if throwers:
        in_order = N_("{n} roll here, in this order: {names}.")
        message = _(in_order, n=sides, names=words.listing(throwers))
    hint = _("Put `/` between their dice. A side that is `?` is rolled by the tool.")
    if len(dice) < sides and reader.done:
        raise Incomplete(message, hint)
    raise Refusal(message, hint)


def _refuse_faces_with_no_equals(
    reader: Reader, request: Request, read: ReadSide, sides: int
) -> None:
    """If the rest of the line would be the dice, were there an `=` before it, suggest that."""
    start = reader.at
    try:
        dice = _each_side(reader, read, sides, throwers=())
    except Refusal:
        dice = ()
    if not (dice and reader.done):
        reader.at = start
        return
    meant = attrs.evolve(
        _with_dice(request, dice),
        caption=prose.caption(reader),
        secret="secret" in reader.prefixes,
        force="force" in reader.prefixes,
    )
    line = write(reader.voice, opened(reader.voice, meant))
    question = did_you_mean([f"`{line}`"])
    raise Malformed(
        _("The faces of the dice come after `=`."),
        question,
        question=question,
        suggestions=[Suggestion(line, line)],
    )


def faces_or_total(reader: Reader, bonus: int | None = None) -> Faces:
    """Read dice that are added up: `4 3`, `total 7`, or a paste from Roll20."""
    if reader.keyword("total"):
        return Faces(result=reader.number(_("the total of the dice"), -limits.NUMBER))
    if from_roll20 := pasted(reader, bonus):
        return from_roll20
    digits = []
    while face := reader.takes(FACE):
        digits.append(face[0])
    return Faces(numbers_of(reader, digits))


def pasted(reader: Reader, bonus: int | None = None) -> Faces | None:
    """Read a roll that was pasted from Roll20, if one comes next.

    It may hold a modifier only if that is the line's own `bonus`.
    """
    found = reader.takes(_ROLL20)
    if not found:
        return None
    modifier = found["modifier"]
    if modifier and int("".join(modifier.split())) != bonus:
        raise Refusal(
            _("That roll adds {n}, and Veillée adds its own modifiers.", n=modifier.strip()),
            _("Give the faces alone, with any modifier before the `=`."),
        )
    digits = [face for face in _COUNT.findall(found["faces"]) if face != "0"]
    return Faces(numbers_of(reader, digits))


def numbers_of(reader: Reader, digits: list[str]) -> tuple[int, ...]:
    """Those typed faces as numbers. It refuses none at all, too many, or one that is too large."""
    if not digits:
        raise reader.wanted(_("the faces of the dice"))
    if len(digits) > limits.DICE:
        raise amounts.too_many_dice(len(digits))
    return tuple(reader.within(face, _("a face"), 0, limits.NUMBER) for face in digits)
