"""PE, in words."""

from collections.abc import Iterator

from attrs import frozen

from events.advancement import TraitBought, XpGained
from replay.state import Character, State
from tracker.engine.objections import objections
from tracker.features.sheets.wording import Learned
from tracker.games.systeme33.dice import AgainstDice, impact_of, is_systeme33
from tracker.games.systeme33.notation import HOW_TO_TYPE_IT
from tracker.games.systeme33.rules import Against
from tracker.i18n import N_, NN_, _
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, tells
from tracker.views.screen import Line
from tracker.views.wording import Json, answers, change, character_json, on_sheet
from tracker.voice import Voice, add_terms

add_terms(xp=N_("PE"))
objections({
    Against.NOT_ENOUGH_XP: (
        N_("That costs {cost} PE, and {name} has {held}."), N_("`xp` grants more.")
    ),
    Against.ONE_AT_4: (N_("Only one characteristic may reach 4."), ""),
    Against.NONE_AT_5: (N_("PE can't take a characteristic above 4."), ""),
    Against.NEEDS_MENTOR: (
        N_("A Talent above 2 needs a mentor."),
        N_("End the line with `mentor` and the price in PE."),
    ),
})  # fmt: skip
objections({
    AgainstDice.DE_DU_SORT: (
        N_("The Dé du Sort goes again only on a 6, and shows 1 to 6."), HOW_TO_TYPE_IT
    ),
})  # fmt: skip


@answers(XpGained)
def xp_gained(voice: Voice, event: XpGained) -> Line:
    return Line(change(voice, event.who, voice.term("xp"), event.before, event.after))


@answers(TraitBought)
def trait_bought(voice: Voice, event: TraitBought) -> Line:
    bought = change(voice, event.who, event.trait, event.value - 1 or None, event.value)
    return Line(f"{bought}, {voice.term('xp')} {event.xp_left + event.paid} → {event.xp_left}")


@frozen
class Earned(Befell):
    xp: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.each.does(
            NN_("{names} earns {xp} PE", "{names} each earn {xp} PE"), xp=self.xp
        )


@tells(TraitBought)
def tell_bought(voice: Voice, event: TraitBought) -> Fact:
    return Learned(event.who, event.trait, event.value if event.value > 1 else None)


@tells(XpGained)
def tell_xp(voice: Voice, event: XpGained) -> Fact | None:
    return Earned(event.who, event.after - event.before) if event.after > event.before else None


@on_sheet(50)
def ledger(voice: Voice, character: Character) -> Iterator[str]:
    if character.player and is_systeme33(voice.state):
        left, spent = (
            character.numbers.get("xp", 0),
            sum(bought.paid for bought in character.ledger),
        )
        yield _(
            "PE: {left} ({earned} earned, {spent} spent)",
            left=left,
            earned=left + spent,
            spent=spent,
        )
        for p in character.ledger:
            yield "  " + _(
                "{trait} {value}, for {paid} PE", trait=p.trait, value=p.value, paid=p.paid
            )


@character_json(45)
def systeme33_json(state: State, character: Character) -> Json:
    is_ours = is_systeme33(state)
    return {
        "impact": impact_of(character) if is_ours else None,
        "xp": character.numbers.get("xp", 0) if is_ours and character.player else None,
    }
