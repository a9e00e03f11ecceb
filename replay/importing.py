"""A changed ruleset, and the gauges that come with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.importing import GaugeBegan, LeftOut, RulesetChanged
from replay.projection import (
    folds,
    leaves_no_trace,
    never_shown,
    shown_of_player_characters,
    shown_whole,
)

if TYPE_CHECKING:
    from replay.state import State

leaves_no_trace(LeftOut)
never_shown(LeftOut)
shown_whole(RulesetChanged)
shown_of_player_characters(GaugeBegan)


@folds(RulesetChanged)
def ruleset_changed(state: State, event: RulesetChanged) -> None:
    state.ruleset = event.ruleset
    state.settings = event.ruleset.settings | state.settings


@folds(GaugeBegan)
def gauge_began(state: State, event: GaugeBegan) -> None:
    character = state.characters[event.who]
    character.gauges[event.gauge], character.gauges_since[event.gauge] = event.value, state.clock
