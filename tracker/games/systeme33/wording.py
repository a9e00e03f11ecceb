"""Système 33's experience points, called PE, in words: in objections, answers and recaps.

The *Dé du Sort* is the first die of a roll, which is thrown again on a 6.

`@answers` words an event for the GM just after its line. `@tells` turns an event into a `Fact` for
the recap. `befell` makes a fact about one character, from the function that words it and that
function's values. A `Crowd` is all those who share one sentence. A `Line` is written for the
prompt. On the GM's screen, `drawn_as` gives what is drawn instead.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from events.advancement import TraitBought, XpGained
from tracker import words
from tracker.engine.objections import objections
from tracker.features.sheets.wording import learns
from tracker.games.systeme33.dice import AgainstSuccesses
from tracker.games.systeme33.notation import HOW_TO_TYPE_IT
from tracker.games.systeme33.rules import AgainstXp
from tracker.i18n import N_, NN_
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, befell, tells
from tracker.views.lines import Line
from tracker.views.parts import Change, Changes
from tracker.views.wording import answers, changed
from tracker.voice import Voice

# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstXp.NOT_ENOUGH_XP: (
            N_("That costs {cost} PE, and {name} has {held}."),
            N_("`xp` grants more."),
        ),
        AgainstXp.ONE_AT_4: (N_("Only one characteristic may reach 4."), ""),
        AgainstXp.NONE_AT_5: (N_("PE can't take a characteristic above 4."), ""),
        AgainstXp.NEEDS_MENTOR: (
            N_("A Talent above 2 needs a mentor."),
            N_("End the line with `mentor` and the price in PE."),
        ),
    }
)
objections(
    {
        AgainstSuccesses.DE_DU_SORT: (
            N_("The Dé du Sort goes again only on a 6, and shows 1 to 6."),
            HOW_TO_TYPE_IT,
        ),
    }
)


@answers
def xp_gained(voice: Voice, event: XpGained) -> Line:
    return changed(voice, event.who, Change(voice.term("xp"), event.before, event.after))


@answers
def trait_bought(voice: Voice, event: TraitBought) -> Line:
    """Show the trait's new value, and the PE that are left."""
    before = None if event.value == 1 else event.value - 1  # at 1, the trait is new
    bought = Change(event.trait, before, event.value)
    paid = Change(voice.term("xp"), event.xp_left + event.paid, event.xp_left)
    name = voice.name(event.who)
    line = Line(words.labelled(name, f"{bought.text}, {paid.text}"))
    return line.drawn_as(Changes(name, (bought, paid)))


def earns(voice: Voice, crowd: Crowd, xp: int) -> str:
    """Word a gain of PE for a recap, for one character or for several who gained the same."""
    return crowd.each.does(NN_("{names} earns {xp} PE", "{names} each earn {xp} PE"), xp=xp)


@tells
def tell_bought(voice: Voice, event: TraitBought) -> Fact:
    raised_to = event.value if event.value > 1 else None  # at 1, it is newly learned
    return befell(event.who, learns, event.trait, raised_to)


@tells
def tell_xp(voice: Voice, event: XpGained) -> Fact | None:
    gained = event.after - event.before
    return befell(event.who, earns, gained) if gained > 0 else None
