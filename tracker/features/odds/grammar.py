"""The command `odds`, which shows a roll's chances without making it.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `where` says which campaigns have it. A `Reader` is a cursor on the line:
`sees` looks ahead.
"""

from attrs import frozen

from tracker.features.dice.faces import EQUALS
from tracker.features.game import has_dice
from tracker.features.rolls.contest import read_roll
from tracker.features.rolls.grammar import KIND_OF, kind_of_roll
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.together import RollTogether
from tracker.i18n import N_, _
from tracker.language.actions import Preview
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@frozen
class ShowOdds(Preview):
    """What an `odds` line is understood as: a look at a roll, which changes nothing."""

    roll: Roll | RollTogether


@command(
    names="odds chances",
    section="dice",
    summary=N_(
        "What to throw, why, and the exact chance. A next line of `= DICE` makes that roll."
    ),
    where=has_dice,
    only_looks=True,
)
def odds(reader: Reader) -> ShowOdds:
    """Read `odds itz phy vs 2`; or `odds attack …`, `odds save …` and the like, for those rolls."""
    kind = kind_of_roll(reader)
    request = read_roll(reader, KIND_OF[kind.name])
    if reader.sees(EQUALS):
        raise Refusal(_("`odds` throws no dice."), _("Type `= DICE` alone on the next line."))
    return ShowOdds(line="", roll=request)
