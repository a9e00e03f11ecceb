"""A changed ruleset, and the gauges that come with it."""

from itertools import product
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
    state.ruleset = event.ruleset
    usual = LATER_SETTINGS | event.ruleset.settings
    state.settings = {name: state.settings.get(name, value) for name, value in usual.items()}


@folds
def gauge_began(state: "State", event: GaugeBegan) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge], character.gauges_since[event.gauge] = event.value, state.clock


@folds
def gauges_given(state: "State", event: GaugesGiven) -> None:
    still_there = {key: state.imports[bare(event.file)][key] for key in event.dropped}
    state.imports[bare(event.file)] = still_there | event.keys


@folds
def gauge_removed(state: "State", event: GaugeRemoved) -> None:
    ruleset, key = state.ruleset, event.removed.key
    names = (key, ruleset.rest_timer(event.removed))
    state.ruleset = attrs.evolve(
        ruleset,
        gauges=tuple(gauge for gauge in ruleset.gauges if gauge.key != key),
        settings={name: value for name, value in ruleset.settings.items() if name not in names},
    )
    state.former_gauges[key] = event.removed
    held: list[dict[str, Any]] = [state.settings, state.menus, *state.imports.values()]
    for character in state.characters.values():
        held += character.gauges, character.gauges_since, character.timers, character.paces
    for values, name in product(held, names):
        values.pop(name, None)
