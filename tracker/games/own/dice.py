"""Rolling in a game that has no code of its own, by the `[dice]` of its ruleset.

A character's traits and modifiers are used in one of three ways: as the number of dice, if the rule
has no `count`; as a target to roll `under`; or else as points added to the score. `Game`, in
`features/game.py`, says what each method is for.

In a `Pool`, `sizing` holds the modifiers that decide the dice, and `bonuses` those that are added
to their result.

`same` finds a name whatever its case and accents.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import TYPE_CHECKING, cast

from events.dice import Modifier, Throw
from events.ids import CharacterId
from events.rolls import Approach, Pool, RollKind, Stakes
from events.ruleset import DiceRule, Ruleset
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import Impossible
from tracker.features.dice.rules import AgainstDice, check_faces, notation
from tracker.features.game import GAMES, Degree, Faces, Game, Verdict
from tracker.text import same

if TYPE_CHECKING:
    from icepool import Die

BASE = "survival"  # the ruleset that all others build on, and the name of this game
_NO_DICE = DiceRule(sides=1, count=1, score="sum")  # stands in for a ruleset with no `[dice]`


class OwnGame(Game):
    has_favour = True
    numbers = ("pool", "bonus")

    def __init__(
        self,
        rule: DiceRule | None = None,
        has_dilemmes: bool = False,
        endurance_trait: str | None = None,
    ) -> None:
        """A Dilemme is a bonus to a roll, for a price. `endurance_trait` resists serious wounds."""
        self.rule = rule or _NO_DICE
        self._endurance_trait = endurance_trait
        self.has_dice = rule is not None
        self.has_dilemmes = has_dilemmes
        self.has_targets = not self.rule.under
        self.needs_target = self.rule.target is None
        # The test for a serious wound gives no target, so the rule must supply one.
        self.has_tests = self.has_dice and (self.rule.under or not self.needs_target)

    def as_played_in(self, state: State) -> Game:
        """Return the game with that campaign's dice. Its first physical trait is for endurance."""
        physical = [name for name, nature in state.ruleset.traits.items() if nature == "physical"]
        return OwnGame(
            state.ruleset.dice,
            has_dilemmes=state.settings.get("dilemme") == "on",
            endurance_trait=physical[0] if physical else None,
        )

    def values(self, ruleset: Ruleset, trait: str) -> range:
        return range(-limits.DICE, limits.DICE + 1)

    def pool(self, who: CharacterId, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Gather the dice. Traits and modifiers give their number, the target, or a bonus."""
        rule = self.rule
        # A "pool" term is an NPC's plain number of dice, and is left out if it is 0.
        terms = [term for term in traits + others if term.value or term.kind != "pool"]
        if rule.count is None:
            count = sum(term.value for term in terms)
            if count < 1:  # at least one die is thrown
                terms.append(Modifier("minimum", 1 - count))  # so that the terms add up to 1
            return Pool(who, self._dice(max(1, count)), sizing=tuple(terms), bonuses=())
        # The terms go in `sizing`, since they are not added to the score: `own_target` sums them.
        if rule.under:
            return Pool(who, self._dice(rule.count), sizing=tuple(terms), bonuses=())
        return Pool(who, self._dice(rule.count), sizing=(), bonuses=tuple(terms))

    def _dice(self, count: int) -> tuple[int, ...]:
        """Return the sides of each of that many dice."""
        return tuple(repeat(self.rule.sides, count))

    def own_target(
        self, character: Character, approach: Approach, kind: RollKind, pool: Pool
    ) -> int | None:
        """Return the target that the rule sets: the traits' sum to roll under, or a fixed one."""
        if self.rule.under:
            return sum(term.value for term in pool.sizing)
        return self.rule.target

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, None]:
        """Say how a serious wound is endured: by an ordinary roll, with no target of its own."""
        trait = same(self._endurance_trait or "", character.traits)
        return Approach(character.id, trait), None

    def _result(self, faces: Sequence[int]) -> int:
        """Work out what these faces score, before any bonus."""
        if self.rule.score == "successes":
            return sum(face >= self.rule.success_from for face in faces)
        if self.rule.score == "highest":
            return max(faces)
        return sum(faces)

    def read(self, pool: Pool, faces: Faces) -> Throw:
        """Check the faces that were given, or their result alone, against the pool's dice."""
        if faces.result is None:
            shown = faces.faces
            if self.rule.sides in (10, 100):  # whose highest face is marked 0
                shown = tuple(face or self.rule.sides for face in shown)
            check_faces(pool.dice, Faces(shown))
            return Throw(faces.by, faces=shown, again=(), result=self._result(shown))
        lowest = self._result([1 for _die in pool.dice])
        # Each die's number of sides is also its highest face.
        highest = self._result(pool.dice)
        if not lowest <= faces.result <= highest:
            raise Impossible(
                AgainstDice.NO_SUCH_TOTAL(
                    dice=notation(pool.dice), total=faces.result, lowest=lowest, highest=highest
                )
            )
        return Throw(faces.by, faces=(), again=(), result=faces.result)

    def judge(
        self, stakes: Stakes, who: CharacterId, result: int, score: int, against: int
    ) -> Verdict:
        """Say whether a roll succeeds, and how many of the rule's named degrees it reaches.

        Against another side, the scores alone decide, and a tie goes to whoever is favoured.
        """
        rule = self.rule
        margin = against - score if rule.under else score - against
        if stakes.target is None:  # against another side
            success = margin > 0 or (margin == 0 and stakes.favoured == who)
        elif result in rule.always_succeeds:
            success = True
        elif result in rule.always_fails:
            success = False
        else:
            success = margin >= 0
        if not success:
            return Verdict(success=False)
        reached = [degree for degree in rule.degrees if degree.margin <= margin]
        return Verdict(success=True, degree=len(reached))

    def degree(self, verdict: Verdict) -> Degree:
        """A named degree is worth telling in a recap, unless any success would reach it."""
        if verdict.degree <= 0:
            return Degree(notable=False)
        named = self.rule.degrees[verdict.degree - 1]
        return Degree(notable=named.margin > 0)

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """Return the chance of each result, for `odds`."""
        import icepool

        count = len(pool.dice)
        if self.rule.score == "highest":
            return cast("Die[int]", icepool.d(self.rule.sides).pool(count).highest(1).sum())
        scores = [self._result([face]) for face in range(1, self.rule.sides + 1)]
        one_die: Die[int] = icepool.Die(scores)
        return cast("Die[int]", count @ one_die)  # `@` adds up that many throws


GAMES[BASE] = OwnGame()
