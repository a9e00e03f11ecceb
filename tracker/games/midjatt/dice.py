"""Midjatt's dice: 3d6 must reach the skill's *tier*, so a lower tier is a better skill.

A *delicate* action is the other way round: it needs no skill, and fails on a high roll. `Game`, in
`features/game.py`, says what each method is for.

In a `Pool`, `sizing` holds the modifiers that decide the dice, and `bonuses` those that are added
to their result.
"""

from typing import TYPE_CHECKING

from events.dice import Modifier, Throw
from events.ids import CharacterId
from events.rolls import Approach, Pool, RollKind, Stakes
from events.ruleset import Ruleset
from replay.state import Character, State
from tracker.features.dice.rules import check_faces, check_total
from tracker.features.game import GAMES, Degree, Faces, Game, Verdict, game_of

if TYPE_CHECKING:
    from icepool import Die

# The total that each tier needs, from “very low” to “very high”.
TIERS = {"très faible": 15, "faible": 13, "intermédiaire": 11, "élevé": 9, "très élevé": 7}
THREE_D6 = (6, 6, 6)
DELICATE_FAILS_AT = 15
CRITICAL_SUCCESS_FROM = 16
CRITICAL_FAILURE_UP_TO = 5


class Midjatt(Game):
    has_targets = False
    invites_consequences = True
    starting_value = TIERS["intermédiaire"]

    def values(self, ruleset: Ruleset, trait: str) -> range:
        return range(7, 16, 2)  # the five tiers

    def pool(self, who: CharacterId, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Gather the dice, always 3d6. The skill sets the target; the rest goes on the total."""
        skill = tuple(Modifier("skill", trait.value, trait.name) for trait in traits)
        return Pool(who, THREE_D6, sizing=skill, bonuses=tuple(others))

    def own_target(
        self, character: Character, approach: Approach, kind: RollKind, pool: Pool
    ) -> int | None:
        """Return the target: the skill's tier, or the fixed one of a delicate action."""
        if kind == "delicate":
            return DELICATE_FAILS_AT
        return character.traits.get(approach.base or "")

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, None]:
        """Say how a serious wound is endured.

        House rule: by an ordinary Constitution roll, however many the wounds.
        """
        return Approach(character.id, "Constitution"), None

    def read(self, pool: Pool, faces: Faces) -> Throw:
        """Check the three faces that were given, or their total alone."""
        if faces.result is not None:
            return Throw(faces.by, faces=(), again=(), result=check_total(THREE_D6, faces.result))
        check_faces(THREE_D6, faces)
        return Throw(faces.by, faces=faces.faces, again=(), result=sum(faces.faces))

    def judge(
        self, stakes: Stakes, who: CharacterId, result: int, score: int, against: int
    ) -> Verdict:
        """Say whether a roll succeeds. A degree of 1 is a critical.

        `result` is the sum of the dice, `score` is that with its modifiers, and `against` is the
        target. Criticals are read on `result` alone. A delicate action has no criticals.
        """
        if stakes.kind == "delicate":
            return Verdict(success=result < against)
        if result >= CRITICAL_SUCCESS_FROM:
            return Verdict(success=True, degree=1)
        if result <= CRITICAL_FAILURE_UP_TO:
            return Verdict(success=False, degree=1)
        return Verdict(success=score >= against)

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """Return the chance of each total, for `odds`."""
        from icepool import d6

        results: Die[int] = 3 @ d6  # the sum of three
        return results

    def degree(self, verdict: Verdict) -> Degree:
        """A critical stands out in a recap, and invites the table to add a consequence."""
        return Degree(notable=verdict.degree > 0, invites=verdict.degree > 0)


GAME = Midjatt()
GAMES["midjatt"] = GAME


def is_midjatt(state: State) -> bool:
    return game_of(state) is GAME
