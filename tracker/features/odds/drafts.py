"""The fields of `odds`, and the roll that is made if the next line is only `= DICE`.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, `opened` turns a request into a draft, and `write` turns a draft into a line.
"""

from collections.abc import Iterator

from attrs import evolve

from tracker.features.dice.face_fields import SideFaces
from tracker.features.odds.grammar import ShowOdds
from tracker.features.rolls.which_roll import any_roll
from tracker.language.drafts.draft import WANTED, Draft
from tracker.language.drafts.fields import Field, caption, declares, fields, opened
from tracker.language.drafts.reading import read_reply
from tracker.language.drafts.writing import prefixes_of, write
from tracker.voice import Voice


@declares("odds")
def odds(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from any_roll(voice, draft)
    yield caption()


def line_with_dice(voice: Voice, weighed: ShowOdds, prefixes: str, dice: str) -> str:
    """The whole line of the roll whose odds were just shown, with the dice that the GM now gives.

    After `odds itz phy vs 2`, `secret = 5 5 1` gives `secret roll itz phy vs 2 = 5 5 1`: `prefixes`
    is what came before the `=`, and `dice` what came after it. If the dice of a side are left out,
    the line stops short of them.
    """
    given = {*prefixes_of(weighed.line), *prefixes_of(prefixes)}
    roll = evolve(
        weighed.roll,
        caption=weighed.caption,
        secret="secret" in given,
        force="force" in given,
    )
    draft = opened(voice, roll)
    sides = [field for field in fields(voice, draft) if isinstance(field.kind, SideFaces)]
    for side in sides:
        draft = draft.filled(side.name, WANTED)  # to be asked for, unless `dice` gives it
    draft = read_reply(voice, draft, sides[0], dice or "?")  # `?` has the tool roll
    return write(voice, draft)
