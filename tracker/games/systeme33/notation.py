"""How Système 33's dice are typed and shown: pools of d6, in which each 5 or 6 is a success.

The first die is the *Dé du Sort* (die of fate), which is thrown again on a 6: `6>6>3` is three
throws of it. `Notation`, in `features/dice/notation.py`, says what each method is for.
"""

import re
from collections.abc import Mapping

from events.dice import Throw
from events.rolls import Pool, Rolled, RollKind, Side
from replay.state import State
from tracker import limits, words
from tracker.features.dice.faces import FACE, numbers_of, pasted
from tracker.features.dice.notation import NOTATIONS, Notation, in_dice
from tracker.features.game import Faces, Verdict
from tracker.games.systeme33.dice import (
    COMPTE_JUSTE,
    ECHEC,
    FALLS_SHORT,
    MAITRE_GESTE,
    REUSSITE_NETTE,
    SUCCESS_FROM,
)
from tracker.i18n import N_, NN_, _, ngettext
from tracker.keywords import spelled
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.views.lines import GOOD, QUIET, Line
from tracker.views.parts import Die

_AGAIN = re.compile(">")
_COUNT = re.compile(r"[0-9]+")
_ONLY_THE_FIRST = N_("Only the Dé du Sort goes again, and each `>` is followed by its new face.")
HOW_TO_TYPE_IT = N_("Type it first, with its further rolls: `= 6>6>3 5 2`.")
# The game's names for a roll's outcomes: just enough successes, one more, two more or better, too
# few, and none at all.
_DEGREES = {
    COMPTE_JUSTE: N_("Compte Juste"),
    REUSSITE_NETTE: N_("Réussite Nette"),
    MAITRE_GESTE: N_("Maître Geste"),
    FALLS_SHORT: N_("falls short"),
    ECHEC: N_("Échec"),
}

# How a recap tells the outcomes that are more than a plain success or failure.
_WENT = {
    COMPTE_JUSTE: NN_("{names} just succeeds", "{names} just succeed"),
    MAITRE_GESTE: NN_("{names} pulls off a Maître Geste", "{names} pull off a Maître Geste"),
    ECHEC: NN_("{names} fails outright", "{names} fail outright"),
}


class Successes(Notation):
    goes_again_on = 6

    def read(self, reader: Reader) -> Faces:
        """Read `6>6>3 5 2`, with the Dé du Sort first; or `3 successes`; or a roll from Roll20."""
        if from_roll20 := pasted(reader):
            return from_roll20
        start = reader.at
        count = reader.takes(_COUNT)
        if count and reader.keyword("successes"):
            return Faces(result=reader.within(count[0], _("a number of successes"), 0, limits.DICE))
        reader.move_to(start)
        # It was no count of successes, so read faces. `again` gets those that follow a `>`.
        faces = []
        again = []
        while face := reader.takes(FACE):
            faces.append(face[0])
            while reader.takes(_AGAIN):
                is_de_du_sort = len(faces) == 1
                further = reader.takes(FACE) if is_de_du_sort else None
                if not further:
                    raise Refusal(_(_ONLY_THE_FIRST), _(HOW_TO_TYPE_IT))
                again.append(further[0])
        return Faces(numbers_of(reader, faces), again=numbers_of(reader, again) if again else ())

    def typed(self, faces: Faces) -> str:
        if faces.result is not None:
            return f"{faces.result} {spelled('successes')}"
        return super().typed(faces)

    def dice(self, pool: Pool) -> str:
        return words.dice_count(len(pool.dice))

    def faces(self, throw: Throw) -> str:
        """Show the faces, with the Dé du Sort in brackets: `[6>3] 5 2`."""
        if not throw.faces:
            return ""
        first, *others = throw.faces
        de_du_sort = ">".join(str(face) for face in (first, *throw.again))
        return " ".join([f"[{de_du_sort}]", *map(str, others)])

    def fallen(self, side: Side) -> tuple[Die, ...]:
        """Return the dice to draw: the Dé du Sort, its further rolls, then the others."""
        if not side.throw.faces:
            return ()
        first, *others = side.throw.faces
        dice = [Die(6, first, counts=first >= SUCCESS_FROM, is_de_du_sort=True)]
        for face in side.throw.again:
            dice.append(
                Die(6, face, counts=face >= SUCCESS_FROM, is_de_du_sort=True, is_thrown_again=True)
            )
        return (*dice, *(Die(6, face, counts=face >= SUCCESS_FROM) for face in others))

    def counts_successes(self) -> bool:
        return True

    def score(self, side: Side) -> str:
        return ngettext("{n} success", "{n} successes", side.score)

    def what_counts(self) -> str:
        return _("Each 5 or 6 is a success.")

    def what_is_needed(self, kind: RollKind, target: int) -> str:
        return ngettext("You need {n} success.", "You need {n} successes.", target)

    def worth(self, points: int) -> str:
        return in_dice(points)

    def degree(self, verdict: Verdict) -> str:
        return _(_DEGREES[verdict])

    def went(self, verdict: Verdict) -> tuple[str, str]:
        return _WENT.get(verdict) or super().went(Verdict(verdict.success))

    def aside(self, rolled: Rolled, verdict: Verdict, name: str) -> Line | None:
        """Return the hint that follows an Échec on a plain roll, or a Réussite Nette."""
        if verdict == ECHEC and rolled.stakes.kind == "roll" and len(rolled.sides) == 1:
            return Line(_("The GM may add a complication."), QUIET)
        if verdict == REUSSITE_NETTE:
            line = Line(_("It brings a minor advantage."), GOOD)
            return line.for_taps(_("{name} gains a minor advantage.", name=name))
        return None

    def remarks(self, state: State, traits: Mapping[str, int]) -> list[str]:
        """List the rules for a new character that these traits break. A Talent is a skill."""
        characteristics = [value for name, value in traits.items() if name in state.ruleset.traits]
        talents = [value for name, value in traits.items() if name not in state.ruleset.traits]
        remarks: list[str] = []
        if not talents:  # the sheet is not whole yet, or the table does without them
            return remarks
        if sum(characteristics) != 6:
            remarks.append(_("6 points of characteristics, not {n}", n=sum(characteristics)))
        if max(characteristics) > 3:
            remarks.append(_("no characteristic above 3"))
        if sum(talents) != 4:
            remarks.append(_("4 points of Talents, not {n}", n=sum(talents)))
        if max(talents, default=0) > 2:
            remarks.append(_("no Talent above 2"))
        return remarks


NOTATIONS["s33"] = Successes()
