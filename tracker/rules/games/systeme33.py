"""Système 33, by Maxime "Moustakick" Oçafrain: pools of d6, where a 5 or a 6 is a success."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from events.rolls import Modifier, Pool, Stakes, Throw
from replay.state import Character
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.rules.approach import Approach, Faces
from tracker.rules.faces import check_faces
from tracker.rules.game import Degree, Dice, Profile, Verdict

if TYPE_CHECKING:
    from icepool import Die

CHARACTERISTICS = {"Physique": "physical", "Esprit": "concentration", "Présence": "social"}


class Systeme33:
    profile = Profile(
        title="Système 33",
        features=frozenset({
            "attack", "consequence", "dilemme", "effort", "favour", "heal", "hit", "mental",
            "raise", "save", "successes", "vs", "xp",
        }),
        settings={"survival": "on", "penalties": "worst", "effort": "scene"},
        kinds=CHARACTERISTICS,
        dice_help=N_("DICE: the Dé du Sort first, as in `= 6>6>3 5 2 1`; or `= 3 successes`."),
        characteristics=tuple(CHARACTERISTICS),
        numbers=("vigueur", "mental", "impact", "xp", "pool"),
        difficulties={"simple": 1, "difficile": 2, "ardue": 3, "légendaire": 4},
        examples={
            "pc": N_("pc Itzili phy 3 esp 2 pre 1 Lance 2 Survie 2 impact 2"),
            "npc": N_("npc Pillard x3 pool 3 vigueur 4"),
            "roll": N_("roll itz phy+lance vs difficile = 6>5 5 2 1 1"),
            "odds": N_("odds itz phy+lance vs difficile"),
            "learn": N_("learn itz Nage"),
        },
    )  # fmt: skip

    def values(self, trait: str) -> range:
        return range(1, 6) if trait in CHARACTERISTICS else range(1, 100)

    def derived(self, traits: Mapping[str, int]) -> dict[str, int]:
        if not {"Physique", "Esprit"} <= traits.keys():
            return {}
        physique, esprit = traits["Physique"], traits["Esprit"]
        return {"vigueur": max(1, 6 + physique + esprit), "mental": max(1, 1 + 3 * esprit)}

    def remarks(self, traits: Mapping[str, int]) -> list[str]:
        characteristics = [value for name, value in traits.items() if name in CHARACTERISTICS]
        talents = [value for name, value in traits.items() if name not in CHARACTERISTICS]
        remarks = []
        if sum(characteristics) != 6:
            remarks.append(_("6 points of characteristics, not {n}", n=sum(characteristics)))
        if max(characteristics) > 3:
            remarks.append(_("no characteristic above 3"))
        if sum(talents) != 4:
            remarks.append(_("4 points of Talents, not {n}", n=sum(talents)))
        if max(talents, default=0) > 2:
            remarks.append(_("no Talent above 2"))
        return remarks

    def pool(self, who: int, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """At least one die, whatever the penalties; the Dilemme's die comes on top of that."""
        terms = traits + [term for term in others if term.kind != "dilemme"]
        if (size := sum(term.value for term in terms)) < 1:
            terms.append(Modifier("minimum", 1 - size))
        terms += [term for term in others if term.kind == "dilemme"]
        return Pool(who, (6,) * sum(term.value for term in terms), tuple(terms), ())

    def own_target(self, character: Character, approach: Approach, kind: str) -> None:
        return None

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int]:
        """House rule: Physique against 1 for the second serious wound, then 2, 3 and 4."""
        base = "Physique" if "Physique" in character.traits else None
        return Approach(character.id, base), min(wounds - 1, 4)

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        """The first die is the Dé du Sort: it goes again for as long as it shows a 6."""
        faces = tuple(dice(6) for _die in pool.dice)
        sort = [faces[0]]
        while sort[-1] == 6:
            sort.append(dice(6))
        return Faces(faces, tuple(sort[1:]))

    def read(self, pool: Pool, faces: Faces, by: str) -> Throw:
        if faces.result is not None:
            return Throw(by, (), (), faces.result)
        check_faces(pool.dice, faces)
        *rolled_again, last = faces.faces[0], *faces.again
        if any(face != 6 for face in rolled_again) or not 1 <= last <= 6:
            raise Refusal(
                _("The Dé du Sort goes again only on a 6, and shows 1 to 6."),
                _("Type it first, with its further rolls: `= 6>6>3 5 2`."),
            )
        successes = sum(face >= 5 for face in faces.faces + faces.again)
        return Throw(by, faces.faces, faces.again, successes)

    def judge(self, stakes: Stakes, who: int, result: int, score: int, against: int) -> Verdict:
        margin = score - against
        wins_ties = stakes.target is not None or stakes.favoured == who
        if margin > 0 or (margin == 0 and wins_ties):
            return Verdict(True, min(margin, 2))
        return Verdict(False, 1 if score == 0 else 0)

    def degree(self, verdict: Verdict) -> Degree:
        match verdict:
            case (True, 0):
                return Degree(_("Compte Juste"))
            case (True, 1):
                return Degree(_("Réussite Nette"), brings=_("It brings a minor advantage."))
            case (True, _):
                return Degree(_("Maître Geste"), notable=True, advantage=True)
            case (False, 0):
                return Degree(_("falls short"))
        return Degree(_("Échec"), notable=True, invitation=_("The GM may add a complication."))

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        return _de_du_sort(highest) + _plain_dice(len(pool.dice) - 1)


@cache
def _plain_dice(count: int) -> "Die[int]":
    """The successes of that many d6."""
    from icepool import Die

    return _plain_dice(count - 1) + Die([0, 0, 1]) if count else Die([0])


@cache
def _de_du_sort(further_rolls: int) -> "Die[int]":
    """The successes of the Dé du Sort, followed for that many further rolls."""
    from icepool import Die

    return Die([0, 0, 0, 0, 1, _de_du_sort(further_rolls - 1) + 1 if further_rolls else 1])
