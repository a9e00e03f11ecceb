"""Midjatt', the game of the forgotten faeries: narration first, else 3d6 against a tier."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from events.rolls import Modifier, Pool, Stakes, Throw
from replay.state import Character
from tracker.i18n import N_, _
from tracker.rules.approach import Approach, Faces
from tracker.rules.faces import check_faces, check_total
from tracker.rules.game import Degree, Dice, Profile, Verdict

if TYPE_CHECKING:
    from icepool import Die

SKILLS = {
    "Force physique": "physical", "Constitution": "physical", "Réactivité": "physical",
    "Agilité": "physical", "Culture générale": "concentration", "Perspicacité": "concentration",
    "Volonté": "concentration",
}  # fmt: skip
TIERS = {"très faible": 15, "faible": 13, "intermédiaire": 11, "élevé": 9, "très élevé": 7}
THREE_D6 = (6, 6, 6)
DELICATE_FAILS_AT = 15
CRITICAL_SUCCESS_FROM = 16
CRITICAL_FAILURE_UP_TO = 5


class Midjatt:
    profile = Profile(
        title="Midjatt'",
        features=frozenset({"consequence", "delicate", "invited_consequence", "narrate"}),
        settings={"survival": "off", "penalties": "off", "effort": "off"},
        kinds=SKILLS,
        dice_help=N_("DICE: three faces, as in `= 6 5 4`; or `= total 15`, the dice alone."),
        summaries={"roll": N_("Roll a skill, against its tier. With no `=`, the tool rolls.")},
        usages={"roll": N_("roll SIDE [= DICE]"), "odds": N_("odds SIDE")},
        starting_traits=dict.fromkeys(SKILLS, TIERS["intermédiaire"]),
        levels=TIERS,
        examples={
            "pc": N_('pc Itzili Réactivité 9 "Force physique" faible'),
            "npc": N_("npc Pillard x3 Agilité élevé"),
            "roll": N_("roll itz reactivite = 6 5 4"),
            "odds": N_("odds itz reactivite"),
            "learn": N_("learn itz Nage faible"),
        },
    )

    def values(self, trait: str) -> range:
        return range(7, 16, 2)

    def derived(self, traits: Mapping[str, int]) -> dict[str, int]:
        return {}

    def remarks(self, traits: Mapping[str, int]) -> list[str]:
        return []

    def pool(self, who: int, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Always 3d6: the skill sets the target, and the rest goes on the total."""
        skill = tuple(Modifier("skill", trait.value, trait.name) for trait in traits)
        return Pool(who, THREE_D6, skill, tuple(others))

    def own_target(self, character: Character, approach: Approach, kind: str) -> int | None:
        if kind == "delicate":
            return DELICATE_FAILS_AT
        return character.traits.get(approach.base or "")

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, None]:
        """House rule: an ordinary Constitution roll, however many the wounds."""
        return Approach(character.id, "Constitution"), None

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        return Faces(tuple(map(dice, THREE_D6)))

    def read(self, pool: Pool, faces: Faces, by: str) -> Throw:
        if faces.result is not None:
            return Throw(by, (), (), check_total(THREE_D6, faces.result))
        check_faces(THREE_D6, faces)
        return Throw(by, faces.faces, (), sum(faces.faces))

    def judge(self, stakes: Stakes, who: int, result: int, score: int, against: int) -> Verdict:
        """Criticals are read on the dice, before any modifier. A delicate action has none."""
        if stakes.kind == "delicate":
            return Verdict(result < against)
        if result >= CRITICAL_SUCCESS_FROM:
            return Verdict(True, 1)
        if result <= CRITICAL_FAILURE_UP_TO:
            return Verdict(False, 1)
        return Verdict(score >= against)

    def degree(self, verdict: Verdict) -> Degree:
        match verdict:
            case (True, 1):
                invitation = _("The player may add something good: `consequence` records it.")
                return Degree(_("critical success"), notable=True, invitation=invitation)
            case (False, 1):
                invitation = _("The GM may add something bad: `consequence` records it.")
                return Degree(_("critical failure"), notable=True, invitation=invitation)
        return Degree(_("success") if verdict.success else _("failure"))

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        from icepool import d6

        results: Die[int] = 3 @ d6
        return results
