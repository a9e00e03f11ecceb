"""Catchaluk's dice: throw as many d8 as the characteristic, keep the best two, add an aptitude.

A *characteristic* is a broad trait such as Corps (body), and an *aptitude* is a skill. Each serious
wound turns one d8 into a d4. `Game`, in `features/game.py`, says what each method is for.

In a `Pool`, `sizing` holds the modifiers that decide the dice, and `bonuses` those that are added
to their result. A `Throw`'s `again` is for dice that are thrown again, which this game lacks.

`same` finds a name whatever its case and accents.
"""

from itertools import repeat
from typing import TYPE_CHECKING, cast

import attrs

from events.dice import Modifier, Throw
from events.ids import CharacterId
from events.rolls import Approach, Pool, RollKind, Stakes
from events.ruleset import Ruleset
from events.wounds import Severity
from replay.state import Character, State
from tracker.features.dice.rules import check_faces, check_total
from tracker.features.game import GAMES, Degree, Faces, Game, Verdict
from tracker.text import same

if TYPE_CHECKING:
    from icepool import Die

KEPT = 2  # dice
MARGIN_PER_DEGREE = 4  # points above or below the target
UNTRAINED = -2  # the penalty for an aptitude that the character lacks


def best_of(faces: tuple[int, ...]) -> int:
    """Add up the two highest faces."""
    return sum(sorted(faces)[-KEPT:])


def as_counted(pool: Pool, faces: tuple[int, ...]) -> tuple[int, ...]:
    """Return the faces, with any d8 that stood in for the d4 of a secret wound read as that d4.

    A player who does not know of the wound throws a d8. Its 5 to 8 count as 1 to 4, which gives
    a d4's odds. Those dice come just after the true d8s.
    """
    true_d8s = pool.dice.count(8)
    secret_d4s = sum(term.value for term in pool.sizing if term.kind == "d4" and term.secret)
    stand_ins = range(true_d8s, true_d8s + secret_d4s)
    counted = list(faces)
    for place, face in enumerate(faces):
        if place in stand_ins and 5 <= face <= 8:
            counted[place] = face - 4
    return tuple(counted)


class Catchaluk(Game):
    penalises_endure = True
    numbers = ("lore", "pool", "bonus")

    def values(self, ruleset: Ruleset, trait: str) -> range:
        """Return the values allowed: 1 to 5 for a characteristic, −4 to 6 for an aptitude."""
        return range(1, 6) if trait in ruleset.traits else range(-4, 7)

    def wound_term(self, severity: Severity, count: int, secret: bool) -> Modifier:
        """A light wound is a point of penalty. A serious one turns a d8 into a d4."""
        if severity == "serious":
            return Modifier("d4", count, secret=secret)
        return super().wound_term(severity, count, secret)

    def pool(self, who: CharacterId, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Gather the dice. Everything but the characteristic and the d4s goes on the total."""
        # A "d4" term is the serious wounds: its value is how many d8 become d4.
        characteristic, *aptitudes = traits
        sizing = [characteristic]
        bonuses = list(aptitudes)
        d8s = max(1, characteristic.value)
        d4s = 0
        for term in others:
            if term.kind != "d4":
                bonuses.append(term)
                continue
            turned = min(d8s, term.value)
            if turned:
                sizing.append(attrs.evolve(term, value=turned))
                d8s -= turned
                d4s += turned
        dice = (*repeat(8, d8s), *repeat(4, d4s))
        return Pool(who, dice, sizing=tuple(sizing), bonuses=tuple(bonuses))

    def untrained(self, state: State, kind: RollKind) -> int:
        """Return the penalty for a missing aptitude, as the `untrained` setting gives it.

        The test of a serious wound can't be refused, so it has the usual penalty whatever is set.
        """
        value = state.settings["untrained"]
        return value if isinstance(value, int) and kind != "endure" else UNTRAINED

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int]:
        """Return the roll and the target for enduring that many serious wounds.

        It is Corps + Constitution, against 4 for the second wound, then 8, and so on up to 20.
        """
        target = min(4 * (wounds - 1), 20)
        constitution = same("Constitution", character.traits)
        if "Corps" not in character.traits:  # an NPC with only a plain number of dice
            return Approach(character.id, base=None, trait=constitution), target
        return Approach(character.id, base="Corps", trait=constitution or "Constitution"), target

    def read(self, pool: Pool, faces: Faces) -> Throw:
        """Check the faces that were given, or the total alone of the two that are kept."""
        if faces.result is not None:
            total = check_total(pool.dice[:KEPT], faces.result)
            return Throw(faces.by, faces=(), again=(), result=total)
        counted = as_counted(pool, faces.faces)
        check_faces(pool.dice, attrs.evolve(faces, faces=counted))
        return Throw(faces.by, faces=faces.faces, again=(), result=best_of(counted))

    def judge(
        self, stakes: Stakes, who: CharacterId, result: int, score: int, against: int
    ) -> Verdict:
        """Say whether a roll succeeds, and by how many degrees.

        A target need only be reached. Against an opponent, the side that is named first, which
        `stakes.favoured` holds, must score higher: in this game it loses a tie.
        """
        must_beat = stakes.target is None and stakes.favoured == who
        success = score > against if must_beat else score >= against
        return Verdict(success, degree=abs(score - against) // MARGIN_PER_DEGREE)

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """Return the chance of each total of the kept dice, for `odds`."""
        import icepool

        dice = icepool.Pool({icepool.d(sides): pool.dice.count(sides) for sides in set(pool.dice)})
        return cast("Die[int]", dice.highest(KEPT).sum())

    def degree(self, verdict: Verdict) -> Degree:
        return Degree(notable=verdict.degree > 0)


GAME = Catchaluk()
GAMES["catchaluk"] = GAME
