"""The panels of a sheet's traits and numbers, and a whole sheet on one line.

A trait is rolled, as Physique is. A number is anything else, such as hit points.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `brief` is its short form, shown at the panel's `place`, and its `acts` are its
buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.features.sheets.fields import FIELDS, fields_of
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice

_FLAT_POOL = ("pool", "bonus")  # what an NPC with no traits rolls; these numbers are listed first


@panel(json="map", place="traits")
def traits(voice: Voice, character: Character) -> Iterator[Item]:
    """List each trait, with a button to change it."""
    for name, value in character.traits.items():
        text = words.number(value)
        change = Act(Draft.of("set", who=character.name, field=name))
        yield Item(
            key=name, value=value, label=name, text=text, brief=f"{name} {text}", acts=(change,)
        )


@panel(json=None, place="traits")
def numbers(voice: Voice, character: Character) -> Iterator[Item]:
    """Give the numbers that go beside the traits, then every number by itself.

    The first item is for the sheet's first line. The others let a correction say which number has
    changed. They have no JSON here: each feature gives its own.
    """
    no_traits: dict[str, int] = {}  # the panel above lists them
    yield Item(key="", brief=traits_line(voice, no_traits, character.numbers, whole=False))
    for key, field in FIELDS.items():
        text = str(character.numbers.get(key, field.blank))  # `blank` is the default value
        yield Item(key=key, label=voice.term(key), text=text)


@panel(json="keys")
def flat_pool(voice: Voice, character: Character) -> Iterator[Item]:
    """Give the JSON an NPC's `pool` (a plain number of dice) and `bonus`."""
    return (Item(key=key, value=character.numbers.get(key)) for key in _FLAT_POOL)


def traits_line(voice: Voice, traits: dict[str, int], numbers: dict[str, int], whole: bool) -> str:
    """Word a sheet on one line, such as "Physique 3, Lance 2, pool 4".

    Unless `whole`, it leaves out the numbers that another panel shows. Hit points that a setting
    has turned off are always left out.
    """
    state = voice.state
    fields = [key for key, field in fields_of(state).items() if whole or field.with_the_traits]
    turned_off = {track.key for track in state.ruleset.tracks if track not in state.tracks}
    shown = [key for key in fields if key in numbers and key not in turned_off]
    shown.sort(key=lambda key: key not in _FLAT_POOL)  # False sorts first
    parts = list(traits.items())
    parts += [(voice.term(key), numbers[key]) for key in shown]
    return ", ".join(f"{label} {words.number(value)}" for label, value in parts)
