"""Each character's Vigueur, or other hit points, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections.abc import Iterator
from functools import lru_cache

from replay.state import Character
from tracker.features.vigueur.rules import MAIN
from tracker.i18n import _, language
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, Meter, panel
from tracker.voice import Voice, local


@panel("keys")
def hit_points(voice: Voice, character: Character) -> Iterator[Item]:
    """Two items for each track: its value and its maximum.

    The two usual tracks are always there, if only as empty items, so that the JSON keeps its keys.
    """
    numbers = character.numbers
    counting = {track.key: track for track in voice.state.tracks}
    for key in dict.fromkeys((MAIN, "mental", *counting)):
        if key in counting and f"{key}_max" in numbers:  # which the players never have for an NPC
            yield from _track_items(
                who=character.name,
                key=key,
                label=local(counting[key].names),
                value=numbers[key],
                most=numbers[f"{key}_max"],
                tongue=language(),
            )
        else:
            yield Item(key, numbers.get(key) if key in counting else None)
            yield Item(f"{key}_max")


@lru_cache(maxsize=1_024)  # a page's slider has the same ones at every step
def _track_items(
    who: str, key: str, label: str, value: int, most: int, tongue: str
) -> tuple[Item, Item]:
    """A track's value, with its bar and buttons, and its maximum. `tongue` only keys the cache."""
    meter = Meter(key, label, value, lowest=0, highest=most, is_gauge=False)
    track = None if key == MAIN else key
    acts = (Act(Draft.of("hit", who=who, track=track)), Act(Draft.of("heal", who=who, track=track)))
    return (
        Item(key, value, label, str(value), meter=meter, acts=acts),
        Item(f"{key}_max", most, _("maximum {track}", track=label), str(most)),
    )
