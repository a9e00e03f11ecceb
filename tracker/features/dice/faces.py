"""Reading the dice that really fell."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import attrs

from events.rolls import Pool
from tracker import limits, words
from tracker.features.game import Faces
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import amounts
from tracker.language.expected import Expected
from tracker.language.reader import Reader
from tracker.refusal import Refusal

EQUALS = re.compile("=")
_TOOL = re.compile(r"\?")
_SLASH = re.compile("/")
_COUNT = re.compile(r"[0-9]+")
# Roll20 shows `/r 2d8 + 1d4` as (6+5)+(2) = 13. An empty group is a 0d4, and its total is not ours.
_ROLL20 = re.compile(
    r"(?:rolling[\s0-9dkhl+-]*)?((?:\([0-9\s+]*\)\s*(?:[+-]\s*(?=\())?)+)"
    r"(?:\+\s*0(?![0-9])\s*)?([+-]\s*[0-9]{1,7})?\s*(?:=\s*-?[0-9]+)?",
    re.IGNORECASE,
)
FACE = re.compile(r"[0-9]+(?![\w.])")

ReadSide = Callable[[Reader], Faces]

keywords(total="total")


def thrown(
    reader: Reader,
    sides: int,
    read: ReadSide,
    throwers: Sequence[str] = (),
    pools: Callable[[], Sequence[tuple[Pool, str]]] | None = None,
    also: tuple[str, ...] = (),
) -> tuple[Faces | None, ...]:
    """What follows `=`, for each side; nothing if there is no `=`.

    `pools` gives each side's dice, and the same in words, for a question. `also` are the words that
    may still come before the first faces.
    """

    def asked(side: int, lead: str) -> Expected:
        assert pools
        pool, dice = pools()[side]
        name = reader.voice.name(pool.who)
        default = "?" if side or not lead else "? /" * (sides > 1)
        question = _("{name} throws {dice}. Which faces? Enter, and I roll.", name=name, dice=dice)
        return Expected(
            "faces", question, note=_(reader.profile.faces_help), lead=lead, default=default,
            also=also if lead == "=" else (), dice=pool.dice, sample="?",
        )  # fmt: skip

    def one_side(side: int) -> Faces | None:
        if reader.done and pools and side < sides:
            raise reader.wanted(_("the faces of the dice"), asked(side, ""))
        offered = len(reader.offers)
        faces = None if reader.takes(_TOOL) else read(reader)
        if pools and 1 < sides > side:
            reader.offers[offered:] = [
                partial(whose, side, each) for each in reader.offers[offered:]
            ]
        return faces

    def whose(side: int, offer: Callable[[], Expected]) -> Expected:
        assert pools
        name, expected = reader.voice.name(pools()[side][0].who), offer()
        return attrs.evolve(expected, question=words.labelled(name, expected.question))

    if not reader.takes(EQUALS):
        if pools:
            reader.offer(lambda: asked(0, "="))
        return ()
    dice = [one_side(0)]
    while reader.takes(_SLASH):
        dice.append(one_side(len(dice)))
    if dice == [None]:
        return (None,) * sides
    if len(dice) == sides:
        return tuple(dice)
    more = reader.here(asked(len(dice), "/")) if pools and len(dice) < sides else None
    hint = _("Put `/` between their dice. A side that is `?` is rolled by the tool.")
    if throwers[1:]:
        message = N_("{n} roll here, in this order: {names}.")
        raise Refusal(_(message, n=sides, names=words.listing(throwers)), hint, expected=more)
    if sides == 1:
        raise reader.refuse(_("Only one side throws dice here, so there is no `/`."))
    raise Refusal(_("Two sides roll here."), hint, expected=more)


def faces_or_total(reader: Reader, bonus: int | None = None) -> Faces:
    """For dice that are added up."""
    if reader.keyword("total"):
        return Faces(result=reader.number(_("the total of the dice"), -limits.NUMBER))
    if from_roll20 := pasted(reader, bonus):
        return from_roll20
    digits = []
    while face := reader.takes(FACE):
        digits.append(face[0])
    return Faces(numbers_of(reader, digits))


def pasted(reader: Reader, bonus: int | None = None) -> Faces | None:
    """From Roll20. It may hold a modifier only if that is the line's own `bonus`."""
    if not (found := reader.takes(_ROLL20)):
        return None
    if found[2] and int("".join(found[2].split())) != bonus:
        raise Refusal(
            _("That roll adds {n}, and Veillée adds its own modifiers.", n=found[2].strip()),
            _("Give the faces alone, with any modifier before the `=`."),
        )
    return Faces(numbers_of(reader, [n for n in _COUNT.findall(found[1]) if n != "0"]))


def numbers_of(reader: Reader, digits: list[str]) -> tuple[int, ...]:
    if not digits:
        raise reader.wanted(_("the faces of the dice"), "faces")
    if len(digits) > limits.DICE:
        raise amounts.too_many_dice(len(digits))
    return tuple(reader.within(face, _("a face"), 0, limits.NUMBER) for face in digits)
