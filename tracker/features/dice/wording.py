"""Dice that belong to no game's roll, in words; and the objections to faces that don't fit.

An `@answers` function words an event for the GM, just after the line that caused it. A fact's
salience is how much it matters to the story. `@gists` words an event in brief. For the GM's screen,
`drawn_as` gives a line a drawn form.
"""

from events.dice import AmountRolled, DiceThrown
from events.entry import Objection
from tracker import words
from tracker.engine.objections import objections
from tracker.features.dice.rules import AgainstDice, notation, places_kept
from tracker.i18n import N_, _
from tracker.views.facts import Salience, told_as_answered, told_with_others
from tracker.views.lines import Line
from tracker.views.parts import Die, Thrown
from tracker.views.wording import answers, gists
from tracker.voice import Voice

_THROW = N_("Throw {dice} and type the faces, in that order.")


def _wrong_count(voice: Voice, why: Objection) -> tuple[str, str]:
    """The message and the hint, for too many faces or too few."""
    dice = words.dice_count(int(why.values["count"]))
    given = why.values["given"]
    return _("Expected {dice}, got {given}.", dice=dice, given=given), _(_THROW, **why.values)


# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstDice.WRONG_COUNT: _wrong_count,
        AgainstDice.NO_SUCH_FACE: (N_("A d{sides} has no {face}."), _THROW),
        AgainstDice.NO_SUCH_TOTAL: (
            N_("{dice} can't total {total}."),
            N_("Give the dice alone, from {lowest} to {highest}: modifiers are added for you."),
        ),
        AgainstDice.DICE_NEEDED: (
            N_("The recorded dice don't fit this roll."),
            N_("End the line with `=` and the faces, or with `= ?` for the tool to roll."),
        ),
    }
)
# These events get no sentence of their own in a recap.
told_with_others(AmountRolled)
# A recap tells these in the words of their answer to the GM.
told_as_answered(Salience.MINOR, DiceThrown)


def _thrown(event: DiceThrown | AmountRolled) -> Thrown:
    """Those dice for a screen that draws them: each die, the total, and a label such as 2d6 + 1."""
    kept = event.kept if isinstance(event, DiceThrown) else ()
    faces = event.throw.faces
    # The positions of the faces that count. There are no faces if only a total was typed.
    counted = set(places_kept(event.dice, kept, faces)) if faces else set()
    # A die that is subtracted, as in 1d20 − 1d4, is stored with a negative number of sides.
    dice = tuple(
        Die(abs(sides), face, counts=place in counted, is_subtracted=sides < 0)
        for place, (sides, face) in enumerate(zip(event.dice, faces, strict=False))
    )
    label = notation(event.dice, kept)
    if event.bonus:
        sign = "+" if event.bonus > 0 else "−"
        label += f" {sign} {abs(event.bonus)}"
    total = words.number(event.throw.result + event.bonus)
    return Thrown(dice, label, outcome=total)


@gists
def dice_text(voice: Voice, event: DiceThrown | AmountRolled) -> str:
    """The dice, their faces and the total: "2d6 + 1: 4 3 → 8"."""
    thrown = _thrown(event)
    faces = " ".join(map(str, event.throw.faces)) or str(event.throw.result)
    return words.labelled(thrown.label, f"{faces} → {thrown.outcome}")


@answers
def dice_thrown(voice: Voice, event: DiceThrown | AmountRolled) -> Line:
    return Line(dice_text(voice, event)).drawn_as(_thrown(event))
