"""Folds for what the players believe: where each band is, and what sources each place has.

This is kept in the GM's state, so that the GM can be told when a secret may show. A band is a part
of the party that travels together. A source gives a supply freely, as a well gives water.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from events.depots import SourceFound, SourceSet
from events.routes import Journeyed, RouteSet, RouteTold
from events.travel import TimePassed
from events.world import PlaceNamed
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def seen_to_reach(state: "State", event: PlaceNamed) -> None:
    if event.reached and not event.secret:
        state.band.seen_at = event.subject


@folds
def seen_to_leave(state: "State", event: TimePassed) -> None:
    if event.how == "travel":
        state.band.seen_at = None


@folds
def seen_to_arrive(state: "State", event: Journeyed) -> None:
    if event.road:  # it is still between two places
        return
    if event.arrivals:
        state.band.seen_at = event.arrivals[-1].place.subject
    else:
        state.band.seen_at = event.origin  # it reached no place and is on no road, so never left


@folds
def place_seen(state: "State", event: PlaceNamed | RouteSet | RouteTold) -> None:
    """List a place that the players now know, with no source as yet."""
    if event.secret:
        return
    if isinstance(event, PlaceNamed):
        state.sources_seen.setdefault(event.subject, [])
    else:
        for end in event.ends:
            state.sources_seen.setdefault(end.subject, [])


@folds
def source_seen(state: "State", event: SourceSet | SourceFound) -> None:
    if event.secret:
        return
    seen = state.sources_seen.setdefault(event.subject, [])
    if event.is_there and event.supply not in seen:
        seen.append(event.supply)
    elif not event.is_there and event.supply in seen:
        seen.remove(event.supply)
