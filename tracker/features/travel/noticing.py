"""Warning the GM of what the players may notice, when a secret starts or cuts short a journey.

A band is the party or a part of it. `Surroundings` holds an entry, with the states before and after
it. `@answers_last` lines end the answer to that entry.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered.
"""

from collections.abc import Iterator

import attrs

from events.base import Event
from events.routes import Journeyed
from events.travel import TimePassed
from events.wounds import ConditionShifted
from tracker.features.travel.rules import PassTime
from tracker.i18n import _
from tracker.views.lines import ALERT, NOTICE, Line
from tracker.views.surroundings import Surroundings
from tracker.views.wording import answers_last
from tracker.voice import Voice


@answers_last.only_for(Journeyed)
def secret_origin(around: Surroundings) -> Iterator[Line]:
    """Yield an alert if a band sets out from a place that the players did not know it was at."""
    origins = {event.origin for event in around.entry.events if isinstance(event, Journeyed)}
    if not any(origins):  # an origin is None for a band that was already on a road
        return
    for band in around.before.bands:
        if band.came_in_secret and band.place in origins:
            told = _("The players may notice that they were not where they thought.")
            yield Line(told, ALERT, secret=True)


def stopped_by_a_secret(voice: Voice, passed: TimePassed) -> Iterator[Line]:
    """Yield a notice if the line ended early, and nothing that the players see says why."""
    entry = voice.told  # the line that is being answered
    if not (entry and isinstance(entry.request, PassTime) and passed.unfinished):
        return
    if span := entry.request.span:
        minutes_asked = span.length(attrs.evolve(voice.state, clock=passed.start))
        if passed.end - passed.start >= minutes_asked:
            return
    if not any(_is_seen_to_stop_them(voice, event, passed.end) for event in entry.events):
        told = _("The players may notice that they stop early, with no cause that they can see.")
        yield Line(told, NOTICE, secret=True)


def _is_seen_to_stop_them(voice: Voice, event: Event, end: int) -> bool:
    """Does that event stop a journey at the minute `end`, in sight of the players?"""
    is_an_npcs = isinstance(event, ConditionShifted) and not voice.state.is_player(event.who)
    return event.stops_a_journey_at(end) and not (event.secret or is_an_npcs)
