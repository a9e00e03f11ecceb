"""Folds for house rules that are imported in mid-campaign: a changed ruleset, and its gauges.

A gauge is something that runs low, such as hunger.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A `bare` name has no capitals or accents.
"""

from typing import TYPE_CHECKING, Any

import attrs

from events.importing import GaugeBegan, GaugeRemoved, GaugesGiven, RulesetChanged
from events.ruleset import LATER_SETTINGS
from replay.projection import folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@folds
def ruleset_changed(state: "State", event: RulesetChanged) -> None:
    """Take the new ruleset. Each setting that the campaign already had keeps its value."""
    state.ruleset = event.ruleset
    usual = LATER_SETTINGS | event.ruleset.settings
    state.settings = {name: state.settings.get(name, value) for name, value in usual.items()}


@folds
def gauge_began(state: "State", event: GaugeBegan) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge] = event.value
    character.gauges_since[event.gauge] = state.clock


@folds
def gauges_given(state: "State", event: GaugesGiven) -> None:
    """Remember which TOML keys an imported file wrote for each gauge.

    `event.dropped` is the gauges that the file no longer gives, but that the campaign still has.
    They keep the keys of the earlier import.
    """
    file = bare(event.file)
    still_there = {key: state.imports[file][key] for key in event.dropped}
    state.imports[file] = still_there | event.keys


@folds
def gauge_removed(state: "State", event: GaugeRemoved) -> None:
    """Take a gauge out of the ruleset, and out of everything that is filed under its key."""
    ruleset = state.ruleset
    key = event.removed.key
    # A gauge that sleep restores has a second timer and setting, under a name such as `sleep`.
    names = (key, ruleset.rest_timer(event.removed))
    state.ruleset = attrs.evolve(
        ruleset,
        gauges=tuple(gauge for gauge in ruleset.gauges if gauge.key != key),
        settings={name: value for name, value in ruleset.settings.items() if name not in names},
    )
    state.former_gauges[key] = event.removed
    by_gauge: list[dict[str, Any]] = [state.settings, state.menus, *state.imports.values()]
    for character in state.characters.values():
        by_gauge += [character.gauges, character.gauges_since, character.timers, character.paces]
    for values in by_gauge:
        for name in names:
            values.pop(name, None)
