"""How dice are typed and shown in a game that has no code of its own, only a ruleset's `[dice]`.

`Notation`, in `features/dice/notation.py`, says what each method is for, and has the usual wording.

A `Profile` is one game's own help, examples and ways of typing.

A `Voice` is the campaign's state, with the way to name its characters.
"""

import re

from attrs import evolve, frozen

from events.rolls import Pool, RollKind, Side
from events.ruleset import DiceRule
from replay.state import State
from tracker import limits, words
from tracker.features.dice.notation import NOTATIONS, Notation, in_dice, keeping_the_best
from tracker.features.game import Faces, Verdict
from tracker.games.own.dice import BASE
from tracker.i18n import N_, NN_, _
from tracker.language.reader import Reader
from tracker.language.registry import PROFILES, Profile
from tracker.views.parts import Die
from tracker.voice import Voice

_COUNT = re.compile(r"[0-9]+")


@frozen
class OwnNotation(Notation):
    rule: DiceRule | None = None  # None if the ruleset has no dice

    def as_played_in(self, state: State) -> Notation:
        return OwnNotation(state.ruleset.dice)

    def read(self, reader: Reader) -> Faces:
        """Read the faces, or `3 successes` in a game that counts those."""
        start = reader.at
        if self.rule and self.rule.score == "successes":
            count = reader.takes(_COUNT)
            if count and reader.keyword("successes"):
                successes = reader.within(count[0], _("a number of successes"), 0, limits.DICE)
                return Faces(result=successes)
        reader.move_to(start)
        return super().read(reader)

    def pool(self, voice: Voice, pool: Pool) -> str:
        """Say what is thrown. In a roll-under game, that is “1d20 under Strength 12”."""
        if not (self.rule and self.rule.under):
            return super().pool(voice, pool)
        terms = voice.modifiers(pool.sizing).removeprefix("+ ")
        return _("{dice} under {terms}", dice=self.dice(pool), terms=terms or "0")

    def fallen(self, side: Side) -> tuple[Die, ...]:
        """Return the dice as they fell, each marked with whether it counts."""
        dice = super().fallen(side)
        if self.rule and self.rule.score == "successes":
            return tuple(evolve(die, counts=die.face >= self.rule.success_from) for die in dice)
        if self.rule and self.rule.score == "highest":
            return keeping_the_best(dice, 1)
        return dice

    def counts_successes(self) -> bool:
        return bool(self.rule and self.rule.score == "successes")

    def what_counts(self) -> str:
        if self.rule and self.rule.score == "successes":
            return _("Each {n} or more is a success.", n=self.rule.success_from)
        if self.rule and self.rule.score == "highest":
            return _("The highest counts.")
        return super().what_counts()

    def what_is_needed(self, kind: RollKind, target: int) -> str:
        if self.rule and self.rule.under:
            return _("You need {n} or less.", n=words.number(target))
        return super().what_is_needed(kind, target)

    def worth(self, points: int) -> str:
        """Say what a modifier of that many points gives: dice, or a higher target or score."""
        if self.rule and self.rule.count is None:
            return in_dice(points)
        if self.rule and self.rule.under:
            return _("{points} to the target", points=words.signed(points))
        return super().worth(points)

    def degree(self, verdict: Verdict) -> str:
        """Name a roll's outcome. A degree of 1 is the first that the ruleset names."""
        if self.rule and verdict.degree:
            return self.rule.degrees[verdict.degree - 1].name
        return super().degree(verdict)

    def went(self, verdict: Verdict) -> tuple[str, str]:
        """Return a recap's words for that outcome, in the singular and the plural."""
        if verdict.success and verdict.degree:
            return NN_("{names} succeeds ({degree})", "{names} succeed ({degree})")
        return super().went(Verdict(verdict.success))


NOTATIONS[BASE] = OwnNotation()
PROFILES[BASE] = Profile(
    dice_help=N_("DICE: the faces, as in `= 12`; or `= total 12`, the dice alone."),
    examples={
        "pc": N_("pc Ana TRAIT 12 TRAIT 9"),
        "npc": N_("npc Wolf x3 pool 3"),
        "roll": N_("roll ana TRAIT = 12"),
        "attack": N_("attack ana TRAIT vs wolf1"),
        "ask": N_("ask ana TRAIT"),
        "odds": N_("odds ana TRAIT"),
        "learn": N_("learn ana Swimming 2"),
    },
)
