"""The form of `dice`, the command for any roll such as 2d6+1.

`@declares` gives a command's fields, for a draft: a line in the making. `@opens` turns a stored
request back into a draft.

An "offered" field is asked for but may be skipped. A field's `lead` is what the line has before it.
"""

from collections.abc import Iterator
from functools import partial

from tracker.features.dice.expression import Expression, read_expression
from tracker.features.dice.face_fields import SideFaces, face_values, faces_field
from tracker.features.dice.faces import faces_or_total
from tracker.features.dice.notation import Notation
from tracker.features.dice.rules import ThrowDice
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import Typed
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice

_USUAL = ("1d4", "1d6", "2d6", "3d6", "1d8", "1d10", "1d12", "1d20", "1d100")
_ADDED_UP = Notation()  # these dice are simply added up, however the game reads its own


@declares("dice")
def any_dice(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Which dice, then the faces that they showed."""
    yield Field(
        "dice",
        _("Which dice?"),
        Typed(shown_as=N_("2d6+1"), takes=read_expression, usual=lambda: _USUAL),
    )
    try:
        thrown = read_expression(Reader(draft.one("dice"), voice.state))
    except Refusal:
        thrown = Expression(sides=(), bonus=0, kept=())  # no dice are chosen yet
    read = partial(faces_or_total, bonus=thrown.bonus)
    # A die that is subtracted has a negative number of sides, hence `abs`.
    kind = SideFaces(dice=tuple(map(abs, thrown.sides)), takes=read, notation=_ADDED_UP)
    yield Field(
        faces_field(0),
        _("Which faces?"),
        kind,
        need="offered",
        skipping=_("Roll for me"),
        lead="=",
        note=thrown.typed,
        is_drawn=bool(thrown.sides),
    )


@opens
def open_dice(voice: Voice, request: ThrowDice) -> Draft:
    typed = Expression(request.sides, request.bonus, request.kept).typed
    return Draft.of("dice", dice=typed, **face_values(_ADDED_UP, request.dice))
