"""Système 33's dice: a pool of d6, in which each 5 or 6 is a success.

The first die is the *Dé du Sort* (die of fate), which is thrown again for as long as it shows a 6.
*Impact* is damage. A *Sauvegarde* (save) is a roll to lessen it. A *Dilemme* is one more die, for a
price. `Game`, in `features/game.py`, says what each method is for.
"""

from functools import cache
from itertools import repeat
from typing import TYPE_CHECKING

from events.dice import Modifier, Throw
from events.gear import ImpactAbsorbed
from events.ids import CharacterId, EntryId
from events.rolls import Approach, Pool, Rolled, Stakes
from events.ruleset import Ruleset
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.features.dice.rules import check_faces
from tracker.features.game import GAMES, Degree, Faces, Game, Verdict, game_of
from tracker.features.gear.packs import armour_of, impact_with
from tracker.features.vigueur.rules import Tally

if TYPE_CHECKING:
    from icepool import Die

SUCCESS_FROM = 5

# The five ways that a roll can go.
COMPTE_JUSTE = Verdict(success=True, degree=0)  # just enough successes
REUSSITE_NETTE = Verdict(success=True, degree=1)  # one more than that
MAITRE_GESTE = Verdict(success=True, degree=2)  # two more, or better
FALLS_SHORT = Verdict(success=False, degree=0)  # too few
ECHEC = Verdict(success=False, degree=1)  # none at all


class AgainstSuccesses(Code):
    DE_DU_SORT = "de_du_sort"


class Systeme33(Game):
    has_attacks = True
    has_dilemmes = True
    has_efforts = True
    has_favour = True
    numbers = ("impact", "xp", "pool")

    def values(self, ruleset: Ruleset, trait: str) -> range:
        """Return the values allowed: 1 to 5 for a characteristic, 1 to 99 for a Talent (skill)."""
        return range(1, 6) if trait in ruleset.traits else range(1, 100)

    def pool(self, who: CharacterId, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Gather one die for each point of the traits and modifiers.

        There is at least one, whatever the penalties. The Dilemme's die comes on top of that.
        """
        terms = traits + [term for term in others if term.kind != "dilemme"]
        size = sum(term.value for term in terms)
        if size < 1:
            terms.append(Modifier("minimum", 1 - size))
        terms += [term for term in others if term.kind == "dilemme"]
        count = sum(term.value for term in terms)
        return Pool(who, dice=tuple(repeat(6, count)), sizing=tuple(terms), bonuses=())

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int]:
        """Return the roll and the target for enduring that many serious wounds.

        House rule: Physique, against 1 for the second wound, then 2, 3 and 4.
        """
        base = "Physique" if "Physique" in character.traits else None
        return Approach(character.id, base), min(wounds - 1, 4)

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        """Throw the pool, then the Dé du Sort again for as long as it shows a 6."""
        faces = tuple(dice(6) for _die in pool.dice)
        again = []
        de_du_sort = faces[0]
        while de_du_sort == 6:
            de_du_sort = dice(6)
            again.append(de_du_sort)
        return Faces(faces, again=tuple(again), by="tool")

    def judge(
        self, stakes: Stakes, who: CharacterId, result: int, score: int, against: int
    ) -> Verdict:
        """Say how a roll goes. Against another side, a tie goes to whoever is favoured."""
        margin = score - against
        # Reaching a target exactly is enough.
        wins_ties = stakes.target is not None or stakes.favoured == who
        if margin >= 2:
            return MAITRE_GESTE
        if margin == 1:
            return REUSSITE_NETTE
        if margin == 0 and wins_ties:
            return COMPTE_JUSTE
        return ECHEC if score == 0 else FALLS_SHORT

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        """Return the chance of each number of successes, for `odds`. It is exact to `highest`."""
        return _de_du_sort(highest) + _plain_dice(len(pool.dice) - 1)

    def read(self, pool: Pool, faces: Faces) -> Throw:
        """Check the faces that were given, and count their successes. A count alone is trusted."""
        if faces.result is not None:
            return Throw(faces.by, faces=(), again=(), result=faces.result)
        check_faces(pool.dice, faces)
        de_du_sort = [faces.faces[0], *faces.again]
        *thrown_again, last = de_du_sort
        if any(face != 6 for face in thrown_again) or not 1 <= last <= 6:
            raise Impossible(AgainstSuccesses.DE_DU_SORT())
        successes = sum(face >= SUCCESS_FROM for face in faces.faces + faces.again)
        return Throw(faces.by, faces=faces.faces, again=faces.again, result=successes)

    def degree(self, verdict: Verdict) -> Degree:
        """A Maître Geste gives an advantage. That and an Échec are worth telling in a recap."""
        return Degree(notable=verdict in (MAITRE_GESTE, ECHEC), advantage=verdict == MAITRE_GESTE)

    def aftermath(self, state: State, rolled: Rolled, tally: Tally) -> Outcomes:
        """Deal the Impact that follows a save or an attack. `tally` keeps count of hit points."""
        stakes = rolled.stakes
        characters = [state.characters[who] for who in rolled.about]
        if stakes.kind == "save" and stakes.impact and stakes.target is not None:
            impact = impact_after_sauvegarde(stakes.impact, rolled.sides[0].score, stakes.target)
            yield from tally.take(characters[0], impact, roll=rolled.roll)
        elif stakes.kind == "attack":
            # The winner, attacker or defender, deals its Impact. The margin adds nothing.
            for side, weapon in enumerate(stakes.weapons or ("", "")):
                if not rolled.sides[side].success:
                    continue
                is_the_attacker = side == 0
                victim = characters[1] if is_the_attacker else characters[0]
                typed = stakes.impact if is_the_attacker else None
                impact = _impact_dealt(state, characters[side], weapon, typed)
                yield from _strike(tally, victim, impact, rolled.roll)


GAME = Systeme33()
GAMES["s33"] = GAME


def is_systeme33(state: State) -> bool:
    return game_of(state) is GAME


def _impact_dealt(state: State, striker: Character, weapon: str, typed: int | None) -> int:
    """Return a blow's Impact: the one typed in the line, or else the weapon's, or the sheet's."""
    if typed is not None:
        return typed
    of_the_weapon = impact_with(state, weapon)
    return impact_of(striker) if of_the_weapon is None else of_the_weapon


def _strike(tally: Tally, victim: Character, impact: int, roll: EntryId) -> Outcomes:
    """Deal a blow. House rule: armour comes off the Impact, down to 0."""
    armour, thing = armour_of(tally.state, victim)
    stopped = min(armour, impact)
    if stopped:
        yield ImpactAbsorbed(victim.id, stopped, thing)
    yield from tally.take(victim, impact - stopped, roll=roll)


def impact_of(character: Character) -> int:
    """Return the Impact on a character's sheet, which is 1 if it gives none."""
    return character.numbers.get("impact", 1)


def half_rounded_up(value: int) -> int:
    return (value + 1) // 2


def impact_after_sauvegarde(impact: int, successes: int, difficulty: int) -> int:
    """Return the Impact that is left after a save.

    Against a difficulty of 4, four successes cancel it, two or three halve it, and fewer do
    nothing.
    """
    if successes >= difficulty:
        return 0
    if successes >= half_rounded_up(difficulty):
        return half_rounded_up(impact)
    return impact


@cache
def _plain_dice(count: int) -> "Die[int]":
    """Return the chance of each number of successes on that many d6."""
    from icepool import Die

    if count == 0:
        return Die([0])
    return _plain_dice(count - 1) + Die([0, 0, 1])  # one face in three is a success


@cache
def _de_du_sort(further_rolls: int) -> "Die[int]":
    """Return the chance of each number of successes on the Dé du Sort.

    It could go on for ever, so it is followed for only that many further rolls.
    """
    from icepool import Die

    on_a_six = _de_du_sort(further_rolls - 1) + 1 if further_rolls else 1
    return Die([0, 0, 0, 0, 1, on_a_six])  # the successes for each face, from 1 to 6
