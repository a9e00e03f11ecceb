"""The command for any roll that belongs to no game.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint.
"""

from functools import partial

from tracker.features.dice.expression import read_expression
from tracker.features.dice.faces import faces_or_total, thrown
from tracker.features.dice.rules import ThrowDice
from tracker.i18n import N_
from tracker.language.reader import Reader
from tracker.language.registry import command


@command(
    names="dice dés dé",
    section="dice",
    summary=N_("Any other roll. It also takes 4d6kh3, 2d20kl1 and d%."),
    example=N_("dice 2d6+1"),
    ends_with="dice",
    label=N_("Other dice"),
    tried="roll lance",
)
def any_dice(reader: Reader) -> ThrowDice:
    """Read `dice 2d6+1`, perhaps with the faces: `dice 2d6+1 = 4 3`."""
    sides, bonus, kept = read_expression(reader)
    read_faces = partial(faces_or_total, bonus=bonus)
    return thrown(reader, ThrowDice(sides, bonus, kept=kept), read_faces)
