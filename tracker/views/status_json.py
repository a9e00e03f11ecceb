"""`status --json`: the state as data for other programs.

It is drawn from the features' panels, as `status` is. It is the same in every language.

A panel is a function that describes one part of the state, such as the supplies, as items with a
key and a value. An entry is flagged if a correction before it has made it break a rule.
"""

from collections.abc import Iterable
from typing import Any

from replay.state import Character, State
from tracker.views.panels import CHARACTER_PANELS, STORY_PANELS, Panel
from tracker.voice import Voice

Json = dict[str, Any]


def status_json(state: State) -> Json:
    """Return the story's values, each character's by name, and the flagged entries' numbers."""
    voice = Voice.of(state)
    no_gauges = dict.fromkeys(gauge.key for gauge in state.ruleset.gauges)
    sheets = {}
    for character in state.characters.values():
        # Each gauge, such as hunger, is also a key of its own, null for those who don't have it.
        # The panels come last, so that a gauge never hides one of their keys.
        panels = _panels_as_json(voice, CHARACTER_PANELS, character)
        sheets[character.name] = no_gauges | character.gauges | panels
    story = _panels_as_json(voice, STORY_PANELS)
    return story | {"characters": sheets, "flagged": sorted(state.flagged)}


def _panels_as_json(
    voice: Voice, panels: Iterable[Panel], character: Character | None = None
) -> Json:
    """Gather the values of those panels, each in the shape that it asks for."""
    gathered: Json = {}
    for panel in panels:
        if panel.json is None:
            continue
        items = panel.items(voice, character)
        if panel.json == "list":
            gathered[panel.name] = [item.value for item in items]
        elif panel.json == "map":
            gathered[panel.name] = {item.key: item.value for item in items}
        else:  # "keys": each item is a key of its own
            gathered |= {item.key: item.value for item in items}
    return gathered
