"""Catchaluk: as many d8 as the characteristic, the best two kept, plus an aptitude."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from events.rolls import Modifier, Pool, Stakes, Throw
from replay.state import Character
from tracker.i18n import N_, _
from tracker.rules.approach import Approach, Faces
from tracker.rules.faces import check_faces, check_total
from tracker.rules.game import Degree, Dice, Profile, Verdict
from tracker.text import same

if TYPE_CHECKING:
    from icepool import Die

CHARACTERISTICS = {
    "Corps": "physical", "Habileté": "physical", "Perception": "concentration",
    "Intellect": "concentration", "Contrôle": "concentration", "Social": "social",
}  # fmt: skip
KEPT = 2
MARGIN_PER_DEGREE = 4
UNTRAINED = -2


class Catchaluk:
    profile = Profile(
        title="Catchaluk",
        features=frozenset({"endure_with_penalties", "lore", "vs"}),
        settings={"survival": "on", "penalties": "sum", "effort": "off"},
        kinds=CHARACTERISTICS,
        dice_help=N_(
            "DICE: d8s then d4s, as in `= 6 5 2` or `= (6+5)+(2)`; "
            "or `= total 11`, the two kept dice alone."
        ),
        summaries={
            "roll": N_("Roll. A target is a number or another side. With no `=`, the tool rolls.")
        },
        usages={"roll": N_("roll SIDE vs TARGET [= DICE]")},
        characteristics=tuple(CHARACTERISTICS),
        numbers=("lore", "pool", "bonus"),
        examples={
            "pc": N_("pc Itzili cor 3 hab 2 per 3 int 2 con 2 soc 2 Course 3 lore 6"),
            "npc": N_("npc Pillard x3 pool 3 bonus 2"),
            "roll": N_("roll itz corps+course vs 12 = 6 5 2"),
            "odds": N_("odds itz corps+course vs 12"),
            "learn": N_("learn itz Nage -2"),
        },
    )

    def values(self, trait: str) -> range:
        return range(1, 6) if trait in CHARACTERISTICS else range(-4, 7)

    def derived(self, traits: Mapping[str, int]) -> dict[str, int]:
        return {}

    def remarks(self, traits: Mapping[str, int]) -> list[str]:
        return []

    def pool(self, who: int, traits: list[Modifier], others: list[Modifier]) -> Pool:
        """Each serious wound turns a d8 into a d4. Everything else goes on the total."""
        characteristic, *aptitudes = traits
        d8s, sizing = max(1, characteristic.value), [characteristic]
        size, bonuses = d8s, [Modifier(a.kind, _aptitude(a), a.name) for a in aptitudes]
        for term in others:
            if term.kind != "serious_wounds":
                bonuses.append(term)
            elif turned := min(d8s, -term.value // 2):  # a serious wound comes as 2 points
                sizing.append(Modifier("d4", turned, secret=term.secret))
                d8s -= turned
        return Pool(who, (8,) * d8s + (4,) * (size - d8s), tuple(sizing), tuple(bonuses))

    def own_target(self, character: Character, approach: Approach, kind: str) -> None:
        return None

    def endurance(self, character: Character, wounds: int) -> tuple[Approach, int]:
        """Corps + Constitution against 4 for the second serious wound, then 8, up to 20."""
        target = min(4 * (wounds - 1), 20)
        constitution = same("Constitution", character.traits)
        if "Corps" not in character.traits:
            return Approach(character.id, None, constitution), target
        return Approach(character.id, "Corps", constitution or "Constitution"), target

    def throw(self, pool: Pool, dice: Dice) -> Faces:
        return Faces(tuple(map(dice, pool.dice)))

    def read(self, pool: Pool, faces: Faces, by: str) -> Throw:
        if faces.result is not None:
            return Throw(by, (), (), check_total(pool.dice[:KEPT], faces.result))
        check_faces(pool.dice, faces)
        return Throw(by, faces.faces, (), sum(sorted(faces.faces)[-KEPT:]))

    def judge(self, stakes: Stakes, who: int, result: int, score: int, against: int) -> Verdict:
        """A target must be reached; an opponent must be beaten by the side named first."""
        must_beat = stakes.target is None and stakes.favoured == who
        success = score > against if must_beat else score >= against
        return Verdict(success, abs(score - against) // MARGIN_PER_DEGREE)

    def degree(self, verdict: Verdict) -> Degree:
        if verdict.degree == 0:
            return Degree(_("success") if verdict.success else _("failure"))
        name = _("great success") if verdict.success else _("great failure")
        if verdict.degree > 1:
            name = _("{result} ({n} degrees)", result=name, n=verdict.degree)
        return Degree(name, notable=True)

    def results(self, pool: Pool, highest: int) -> "Die[int]":
        import icepool

        dice = icepool.Pool({icepool.d(sides): pool.dice.count(sides) for sides in set(pool.dice)})
        return cast("Die[int]", dice.highest(KEPT).sum())


def _aptitude(aptitude: Modifier) -> int:
    """Only the serious-wound test can call on an aptitude that the sheet lacks."""
    return UNTRAINED if aptitude.kind == "untrained" else aptitude.value
