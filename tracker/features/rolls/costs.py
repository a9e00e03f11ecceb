"""What a character's gauges, wounds, conditions and load do to their rolls, in words.

A gauge is a need such as Hunger, which brings a penalty once it is below 0. Each trait has a
nature, such as "physical", and a penalty may apply to the rolls of only some natures.

A `Voice` is the campaign's state, with the way to name its characters. `same` finds a name whatever
its case and accents.
"""

from collections import defaultdict
from typing import get_args

from events.dice import Modifier
from events.ruleset import Gauge, Nature
from replay.state import Character, State
from tracker import words
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of
from tracker.features.hooks import weighs_on_a_roll
from tracker.i18n import _, ngettext
from tracker.text import same
from tracker.voice import Voice

MOST_TRAITS_NAMED = 5  # if a penalty applies to more, their natures are named in their place


def costs(voice: Voice, character: Character) -> dict[str, str]:
    """What each cause costs them, such as {"hunger": "one die fewer on Physique and Esprit"}.

    The keys are a gauge's key, or another cause's name.
    """
    state = voice.state
    if not game_of(state).has_dice or character.dead:
        return {}
    # Only the natures that some trait of this game has.
    every_nature = [each for each in get_args(Nature) if each in state.ruleset.traits.values()]
    natures_to_try = every_nature or ["physical"]  # a roll with no trait counts as physical
    found = {}
    for modifier, natures in _modifiers(state, character, natures_to_try).items():
        found[modifier.name or modifier.kind] = _(
            "{cost} on {rolls}",
            cost=_worth(voice, modifier),
            rolls=_rolls(voice, natures, every_nature),
        )
    return found


def _modifiers(
    state: State, character: Character, natures: list[Nature]
) -> dict[Modifier, list[Nature]]:
    """Each modifier that weighs on their rolls, with those of the natures that it applies to.

    It asks the same rules as a real roll does, so the two can't disagree.
    """
    applies_to: dict[Modifier, list[Nature]] = defaultdict(list)
    for nature in natures:
        for weigh in weighs_on_a_roll:
            for modifier in weigh(state, character, nature, state.is_on("penalties")):
                applies_to[modifier].append(nature)
    return applies_to


def _worth(voice: Voice, term: Modifier) -> str:
    """What that modifier does to a roll, such as "one die fewer"."""
    if term.kind == "d4":  # in the game Catchaluk, each serious wound turns a d8 into a d4
        return ngettext("a d4 in place of a d8", "{n} d4 in place of d8", term.value)
    return notation_of(voice.state).worth(term.value)


def _rolls(voice: Voice, natures: list[Nature], every: list[Nature]) -> str:
    """The rolls of those natures, in words: "every roll", or "Physique and Esprit"."""
    if len(natures) >= len(every):
        return _("every roll")
    traits = [name for name, nature in voice.state.ruleset.traits.items() if nature in natures]
    if len(traits) > MOST_TRAITS_NAMED:
        return _("rolls that are {kinds}", kinds=words.choices(map(voice.spelled, natures)))
    return words.listing(traits)


def cost_lines(voice: Voice, character: Character) -> list[str]:
    """A sentence for each cost, such as "Hunger: one die fewer on Physique and Esprit"."""
    lines = []
    for cause, cost in costs(voice, character).items():
        name = words.capital(_name_of_cause(voice, character, cause))
        lines.append(words.stop(words.labelled(name, cost)))
    return lines


def _name_of_cause(voice: Voice, character: Character, cause: str) -> str:
    """A condition goes by the GM's own word for it. Any other cause is translated."""
    if same(cause, (condition.name for condition in character.conditions)):
        return cause
    return voice.term("serious_wounds" if cause == "d4" else cause)


def in_a_word(voice: Voice, character: Character) -> dict[str, str]:
    """A word on each gauge, by its key: "fine", "only just" or "bad".

    A player needs it, since `Hunger +2` alone reads as starving, and means well fed.
    """
    costly = costs(voice, character)
    said = {}
    for gauge in voice.state.ruleset.gauges:
        if gauge.key not in character.gauges:
            continue
        value = character.gauges[gauge.key]
        if value < 0:
            said[gauge.key] = _how_bad(voice.state, gauge, has_a_cost=gauge.key in costly)
        elif gauge.lowest < 0:  # a gauge that can't go below 0 is not misread, and gets no word
            said[gauge.key] = _("fine") if value else _("only just")
    return said


def _how_bad(state: State, gauge: Gauge, has_a_cost: bool) -> str:
    """The word for a gauge below 0. If it costs their rolls nothing, it says why."""
    if has_a_cost or not game_of(state).has_dice:
        return _("bad")
    if gauge.penalises and state.settings["penalties"] == "worst":  # only the lowest gauge costs
        return _("bad; the worst counts")
    return _("bad; no penalty")
