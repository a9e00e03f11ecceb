"""Noticing when a line of play gives a secret source away.

A source is a supply that is free at a place, as water is at a well. The players see what meals use.
If they drink and their water does not go down, they can tell that there is a well. If it does go
down where they believe there is a well, they can tell that the GM has moved them in secret.

A band is the party or, if it has split, one part of it. A `@closes_a_line` function sees all the
events of a typed line, and may add more.
"""

from collections.abc import Collection, Iterator, Sequence

from events.bands import band_by_band
from events.base import DAY, Event
from events.depots import SourceFound
from events.followers import FollowersFared
from events.ids import Id
from events.noticing import SourceShowed
from events.routes import Journeyed
from events.supplies import MealGiven
from events.survival import MealTaken, Stocked
from events.travel import MealMissed, TimePassed
from events.world import PlaceNamed
from replay.state import State
from tracker.engine.registry import closes_a_line, first
from tracker.engine.request import Request
from tracker.features.depots.rules import Fill
from tracker.features.survival.larder import menu_of, sources_here


@closes_a_line
def secret_sources(state: State, request: Request, events: Sequence[Event]) -> Iterator[Event]:
    """Add an event for each secret source that the players find in this line.

    Then alert the GM to any other source that they could guess at from what their meals used.
    """
    own, asides = band_by_band(events)  # those of the band followed, and of each other band
    found = list(_sources_found(state, request, own))
    yield from found
    if _is_declared_free(request):
        return
    showed = list(_alerts_for_a_band(state, request, own, found))
    for aside, theirs in asides:
        showed += _alerts_for_a_band(state.seen_from(aside.band), request, theirs, found)
    yield from dict.fromkeys(showed)


def _is_declared_free(request: Request) -> bool:
    """Is it a meal that the GM made free, as in `drink all free`? That says nothing of a source."""
    return bool(getattr(request, "is_free", False))


def _sources_found(
    state: State, request: Request, events: Sequence[Event]
) -> Iterator[SourceFound]:
    """Yield each secret source that the players reach, or that makes a meal of theirs free."""
    named = first(PlaceNamed, events)
    if named and named.reached and not named.secret:
        # A `place` line has brought them, in the open, to a place that was prepared earlier.
        if named.subject != state.band.is_at and named.subject in state.topics:
            yield from _secret_sources_at(state, named.subject)
        return
    # If the GM moved them in secret, they can't learn of a source at a place that they don't know
    # they are at. A journey tells of the sources on its way by itself.
    if state.band.came_in_secret or _is_declared_free(request) or first(Journeyed, events):
        return
    yield from _found_by_a_meal(state, events)


def _found_by_a_meal(state: State, events: Sequence[Event]) -> Iterator[SourceFound]:
    here = state.band.is_at
    free_supplies = {
        state.ruleset.gauge(event.gauge).supply_key
        for event in events
        if isinstance(event, MealGiven) and event.is_free
    }
    if here and free_supplies:
        for source in _secret_sources_at(state, here):
            if source.supply in free_supplies:
                yield source


def _secret_sources_at(state: State, place: Id) -> Iterator[SourceFound]:
    topic = state.topics[place]
    for supply, is_secret in topic.sources.items():
        if is_secret:
            yield SourceFound(place, topic.name, supply, is_there=True)


def _alerts_for_a_band(
    state: State, request: Request, events: Sequence[Event], found: Sequence[SourceFound]
) -> Iterator[SourceShowed]:
    """Yield an alert for each need of one band that is not met as the players would expect.

    Either a source that they don't know of meets it, or one that they believe in is not there.
    """
    real = set(sources_here(state))
    believed: set[str] = set()
    if believed_place := state.band.seen_at:  # where the players think that the band is
        believed.update(state.sources_seen.get(believed_place, ()))
    believed |= {source.supply for source in found if source.subject == state.band.is_at}
    if real == believed:
        return
    for choices in _needs(state, request, events):
        is_free = not real.isdisjoint(choices)
        seems_free = not believed.isdisjoint(choices)
        if is_free != seems_free:
            yield SourceShowed(choices[0], is_free, secret=True)


def _needs(state: State, request: Request, events: Sequence[Event]) -> Iterator[Sequence[str]]:
    """For each need that a band had at this place, yield the supplies that could have met it.

    The needs are its meals, the things that it uses up at set hours, and a `fill` with no list. Of
    the lines that pass time, only those spent in camp count.
    """
    passed = first(TimePassed, events)
    if passed and passed.how != "camp":
        return
    yield from _needs_of_meals(state, events)
    for thing, use in state.band.uses.items():
        if passed and _reaches_any_hour(use.hours, passed):
            yield [thing]
    if isinstance(request, Fill) and not request.lots:
        yield from _supplies_filled(events)


def _needs_of_meals(state: State, events: Sequence[Event]) -> Iterator[list[str]]:
    """For each kind of meal that was taken or missed: all the supplies that it could take."""
    fed = set(_gauges_fed(events))
    missed = {event.supply for event in events if isinstance(event, MealMissed)}
    for gauge in state.ruleset.meals.values():
        if gauge.supply_key and (gauge.key in fed or gauge.supply_key in missed):
            yield [gauge.supply_key, *menu_of(state, gauge)]


def _supplies_filled(events: Sequence[Event]) -> Iterator[list[str]]:
    for event in events:
        if isinstance(event, Stocked):
            yield [event.supply]


def _gauges_fed(events: Sequence[Event]) -> Iterator[str]:
    """Yield the key of each gauge, such as hunger, that a meal among those events has raised."""
    for event in events:
        if isinstance(event, (MealTaken, FollowersFared)) and event.after > event.before:
            yield event.gauge


def _reaches_any_hour(hours: Collection[int], passed: TimePassed) -> bool:
    """Does the clock arrive at any of those hours of the day, during that time?"""
    first_minute = passed.start + 1
    length = passed.end - passed.start
    # Each of `hours` is a minute of the day. From 22:00, the wait until 06:00 is 8 hours.
    minutes_until = [(hour - first_minute) % DAY for hour in hours]
    return any(wait < length for wait in minutes_until)
