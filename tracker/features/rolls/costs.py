"""What a character's gauges, wounds, conditions and load do to their rolls, in words."""

from collections import defaultdict
from typing import get_args

from events.dice import Modifier
from events.ruleset import Nature
from replay.state import Character
from tracker import words
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of
from tracker.features.hooks import weighs_on_a_roll
from tracker.i18n import _, ngettext
from tracker.text import same
from tracker.voice import Voice

NAMED = 4  # traits; more are told by their kind of roll


def costs(voice: Voice, character: Character) -> dict[str, str]:
    """By a gauge's key, or another cause's name: `one die fewer on Physique and Esprit`.

    It asks the rules what they would add to each kind of roll, so it can't say otherwise.
    """
    state, natures = voice.state, defaultdict[Modifier, list[Nature]](list)
    every = [nature for nature in get_args(Nature) if nature in state.ruleset.traits.values()]
    for nature in (every or ["physical"]) if game_of(state).has_dice and not character.dead else ():
        for weigh in weighs_on_a_roll:
            for term in weigh(state, character, nature, state.is_on("penalties")):
                natures[term].append(nature)
    return {
        term.name or term.kind: _(
            "{cost} on {rolls}", cost=_worth(voice, term), rolls=_rolls(voice, own, every)
        )
        for term, own in natures.items()
    }


def _worth(voice: Voice, term: Modifier) -> str:
    if term.kind == "d4":
        return ngettext("a d4 in place of a d8", "{n} d4 in place of d8", term.value)
    return notation_of(voice.state).worth(term.value)


def _rolls(voice: Voice, natures: list[Nature], every: list[Nature]) -> str:
    if len(natures) >= len(every):
        return _("every roll")
    traits = [name for name, nature in voice.state.ruleset.traits.items() if nature in natures]
    if traits[NAMED + 1 :]:
        return _("rolls that are {kinds}", kinds=words.choices(map(voice.spelled, natures)))
    return words.listing(traits)


def cost_lines(voice: Voice, character: Character) -> list[str]:
    """Hunger: one die fewer on Physique and Esprit."""
    named = (
        (
            cause
            if same(cause, (c.name for c in character.conditions))
            else voice.term("serious_wounds" if cause == "d4" else cause),
            cost,
        )
        for cause, cost in costs(voice, character).items()
    )
    return [words.stop(words.labelled(words.capital(name), cost)) for name, cost in named]


def in_a_word(voice: Voice, character: Character) -> dict[str, str]:
    """By gauge: whether it is well. `Hunger +2` alone reads as starving."""
    own, said = costs(voice, character), {}
    for gauge in (gauge for gauge in voice.state.ruleset.gauges if gauge.key in character.gauges):
        value = character.gauges[gauge.key]
        if value < 0:
            is_masked = gauge.penalises and voice.state.settings["penalties"] == "worst"
            free = _("bad; the worst counts") if is_masked else _("bad; no penalty")
            is_free = gauge.key not in own and game_of(voice.state).has_dice
            said[gauge.key] = free if is_free else _("bad")
        elif gauge.lowest < 0:
            said[gauge.key] = _("fine") if value else _("only just")
    return said
