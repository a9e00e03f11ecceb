"""`status --json`: the story and nothing else, the same in every language."""

from collections.abc import Iterable
from typing import Any

from replay.state import Character, State
from tracker.views.panels import CHARACTER_PANELS, STORY_PANELS, Panel
from tracker.voice import Voice

Json = dict[str, Any]


def status_json(state: State) -> Json:
    voice, cast = Voice.of(state), state.characters.values()
    # Each gauge is also a key of its own, unless that would hide another.
    gauges = dict.fromkeys(gauge.key for gauge in state.ruleset.gauges)
    sheets = {c.name: gauges | c.gauges | _drawn(voice, CHARACTER_PANELS, c) for c in cast}
    return _drawn(voice, STORY_PANELS) | {"characters": sheets, "flagged": sorted(state.flagged)}


def _drawn(voice: Voice, panels: Iterable[Panel], character: Character | None = None) -> Json:
    drawn: Json = {}
    for each in panels:
        items = each.items(voice, character) if each.json else []
        if each.json == "list":
            drawn[each.name] = [item.value for item in items]
        elif each.json == "map":
            drawn[each.name] = {item.key: item.value for item in items}
        else:
            drawn |= {item.key: item.value for item in items}
    return drawn
