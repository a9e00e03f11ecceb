"""Reading the dice that really fell."""

import re

from tracker import limits
from tracker.commands.reader import Reader
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.approach import Faces
from tracker.rules.pools import too_many_dice

EQUALS = re.compile("=")
_TOOL = re.compile(r"\?")
_SLASH = re.compile("/")
_FACE = re.compile(r"[0-9]+(?![\w.])")
_COUNT = re.compile(r"[0-9]+")
_AGAIN = re.compile(">")
# Roll20 shows `/r 2d8 + 1d4` as (6+5)+(2) = 13. An empty group is a 0d4, and its total is not ours.
_ROLL20 = re.compile(
    r"(?:rolling[\s0-9dkhl+-]*)?((?:\([0-9\s+]*\)\s*(?:[+-]\s*(?=\())?)+)"
    r"(?:\+\s*0(?![0-9])\s*)?([+-]\s*[0-9]{1,7})?\s*(?:=\s*-?[0-9]+)?",
    re.IGNORECASE,
)


def thrown(reader: Reader, sides: int, bonus: int | None = None) -> tuple[Faces | None, ...]:
    """What follows `=`, for each side; nothing if there is no `=`.

    `bonus` is given for dice that are simply added up.
    """
    counts_successes = "successes" in reader.features and bonus is None
    if not reader.takes(EQUALS):
        return ()
    dice = [_one_side(reader, counts_successes, bonus)]
    while reader.takes(_SLASH):
        dice.append(_one_side(reader, counts_successes, bonus))
    if dice == [None]:
        return (None,) * sides
    if len(dice) != sides:
        if sides == 1:
            raise reader.refuse(_("Only one side throws dice here, so there is no `/`."))
        raise Refusal(
            _("Two sides roll here."),
            _("Put `/` between their dice. A side that is `?` is rolled by the tool."),
        )
    return tuple(dice)


def _one_side(reader: Reader, counts_successes: bool, bonus: int | None) -> Faces | None:
    if reader.takes(_TOOL):
        return None
    if not counts_successes and reader.keyword("total"):
        return Faces(result=reader.number(_("the total of the dice"), -limits.NUMBER))
    if pasted := reader.takes(_ROLL20):
        if pasted[2] and int("".join(pasted[2].split())) != bonus:
            raise Refusal(
                _("That roll adds {n}, and Veillée adds its own modifiers.", n=pasted[2].strip()),
                _("Give the faces alone, with any modifier before the `=`."),
            )
        digits = [face for face in _COUNT.findall(pasted[1]) if face != "0"]
        return _faces(reader, digits, [])

    start = reader.at
    if (count := reader.takes(_COUNT)) and counts_successes and reader.keyword("successes"):
        return Faces(result=reader.within(count[0], _("a number of successes"), 0, limits.DICE))
    reader.move_to(start)
    faces, again = [], []
    while face := reader.takes(_FACE):
        faces.append(face[0])
        while counts_successes and reader.takes(_AGAIN):
            further = reader.takes(_FACE)
            if len(faces) > 1 or not further:
                raise Refusal(
                    _("Only the Dé du Sort goes again, and each `>` is followed by its new face."),
                    _("Type it first, with its further rolls: `= 6>6>3 5 2`."),
                )
            again.append(further[0])
    if not faces:
        raise reader.wanted(_("the faces of the dice"))
    return _faces(reader, faces, again)


def _faces(reader: Reader, faces: list[str], again: list[str]) -> Faces:
    if len(faces) > limits.DICE or len(again) > limits.DICE:
        raise too_many_dice(len(faces) + len(again))
    first, further = (
        tuple(reader.within(face, _("a face"), 0, limits.NUMBER) for face in part)
        for part in (faces, again)
    )
    return Faces(first, further)
