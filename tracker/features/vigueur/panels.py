"""The panel of each character's hit points.

A track is one kind of hit points. The main one is called Vigueur, and a game may add others,
such as "mental". A setting may turn a track off.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. With `json="keys"`, each item has its own key in the JSON. An item's `acts` are its buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator
from functools import lru_cache

from replay.state import Character
from tracker.features.vigueur.rules import MAIN
from tracker.i18n import _, language
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, Meter, panel
from tracker.voice import Voice, local


@panel(json="keys")
def hit_points(voice: Voice, character: Character) -> Iterator[Item]:
    """Two items for each track: its value and its maximum.

    The two usual tracks are always there, if only as empty items, so that the JSON keeps its keys.
    """
    numbers = character.numbers
    turned_on = {track.key: track for track in voice.state.tracks}
    for key in dict.fromkeys((MAIN, "mental", *turned_on)):
        # In the players' view of the state, an NPC has no maximum, and so gets no bar.
        if key in turned_on and f"{key}_max" in numbers:
            yield from _track_items(
                who=character.name,
                key=key,
                label=local(turned_on[key].names),
                value=numbers[key],
                most=numbers[f"{key}_max"],
                tongue=language(),
            )
        else:
            yield Item(key=key, value=numbers.get(key) if key in turned_on else None)
            yield Item(key=f"{key}_max")


@lru_cache(maxsize=1_024)  # a recap's replay asks for the same items at step after step
def _track_items(
    who: str, key: str, label: str, value: int, most: int, tongue: str
) -> tuple[Item, Item]:
    """A track's value, with its bar and buttons, and its maximum. `tongue` only keys the cache."""
    meter = Meter(key, label, value, lowest=0, highest=most, is_gauge=False)
    track = None if key == MAIN else key
    acts = (Act(Draft.of("hit", who=who, track=track)), Act(Draft.of("heal", who=who, track=track)))
    return (
        Item(key=key, value=value, label=label, text=str(value), meter=meter, acts=acts),
        Item(key=f"{key}_max", value=most, label=_("maximum {track}", track=label), text=str(most)),
    )
