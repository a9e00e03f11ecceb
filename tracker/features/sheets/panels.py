"""A sheet's traits and numbers, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.features.sheets.fields import FIELDS, fields_of
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice

_FLAT_POOL = ("pool", "bonus")  # what an NPC with no traits rolls; these numbers are listed first


def traits_line(voice: Voice, traits: dict[str, int], numbers: dict[str, int], whole: bool) -> str:
    """A sheet on one line, such as "Physique 3, Lance 2, pool 4".

    Unless `whole`, it has only the numbers that nothing else shows. Hit points that a setting has
    turned off are always left out.
    """
    state = voice.state
    fields = [key for key, field in fields_of(state).items() if whole or field.with_the_traits]
    turned_off = {track.key for track in state.ruleset.tracks if track not in state.tracks}
    shown = [key for key in fields if key in numbers and key not in turned_off]
    shown.sort(key=lambda key: key not in _FLAT_POOL)
    parts = list(traits.items())
    parts += [(voice.term(key), numbers[key]) for key in shown]
    return ", ".join(f"{label} {words.number(value)}" for label, value in parts)


@panel("map", "traits")
def traits(voice: Voice, character: Character) -> Iterator[Item]:
    for name, value in character.traits.items():
        text = words.number(value)
        change = Act(Draft.of("set", who=character.name, field=name))
        yield Item(name, value, label=name, text=text, brief=f"{name} {text}", acts=(change,))


@panel(None, "traits")
def numbers(voice: Voice, character: Character) -> Iterator[Item]:
    """The numbers as the sheet holds them. They have no JSON here: each feature gives its own."""
    yield Item("", brief=traits_line(voice, {}, character.numbers, whole=False))
    for key, field in FIELDS.items():
        text = str(character.numbers.get(key, field.blank))
        yield Item(key, label=voice.term(key), text=text)


@panel("keys")
def flat_pool(voice: Voice, character: Character) -> Iterator[Item]:
    return (Item(key, character.numbers.get(key)) for key in _FLAT_POOL)
