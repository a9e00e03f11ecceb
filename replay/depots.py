"""Folds for what a place has: sources, which give a supply freely, and a cache of things.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. An event's `subject` is the place. `state.band` is the party or, if that has
split, the part of it that is being played.
"""

from typing import TYPE_CHECKING

from events.depots import Cached, MeasureSet, SourceFound, SourceSet
from replay.gear import hold
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def source_set(state: "State", event: SourceSet | SourceFound) -> None:
    """Add or remove a source. One that the players know of does not become secret again."""
    sources = state.topics[event.subject].sources  # by supply: is that source secret?
    if event.is_there:
        was_secret = sources.get(event.supply, True)
        sources[event.supply] = event.secret and was_secret
    else:
        sources.pop(event.supply, None)


@folds
def measure_set(state: "State", event: MeasureSet) -> None:
    """Note the amount up to which `fill` brings a supply."""
    state.band.measures[event.supply] = event.measure


@folds
def cached(state: "State", event: Cached) -> None:
    """Set how many of a thing the place's cache now has."""
    hold(state.pack(event.subject), event.thing, event.after)
    state.band.has_used_the_cache = True
