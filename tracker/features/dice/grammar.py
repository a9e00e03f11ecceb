"""The command for any roll that belongs to no game."""

from functools import partial

from tracker.features.dice.expression import read_expression
from tracker.features.dice.faces import faces_or_total, thrown
from tracker.features.dice.rules import ThrowDice
from tracker.i18n import N_
from tracker.language.reader import Reader
from tracker.language.registry import command


@command(
    "dice dés dé",
    "dice",
    N_("Any other roll. It also takes 4d6kh3, 2d20kl1 and d%."),
    N_("dice 2d6+1"),
    ends_with="dice",
    label=N_("Other dice"),
    tried="roll lance",
)
def any_dice(reader: Reader) -> ThrowDice:
    """Read `dice 2d6+1`, perhaps with the faces: `dice 2d6+1 = 4 3`."""
    sides, bonus, kept = read_expression(reader)
    read_faces = partial(faces_or_total, bonus=bonus)
    return thrown(reader, ThrowDice(sides, bonus, kept=kept), read_faces)
