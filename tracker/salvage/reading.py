"""Reading a trace, which is what is left of one operation (a typed line) in a damaged file.

A trace may still have the line's text, its request (the line as understood), its events and its
dice, and any of them may be garbled. It is `sound` if its checksum holds. A reading is one guess at
what the line was.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import attrs

from events.base import EVENTS, Event
from events.codec import Unreadable
from events.dice import AmountRolled, Throw
from replay.state import State
from tracker.engine.campaign.remains import Trace
from tracker.engine.decide import decide
from tracker.engine.outcome import Dice
from tracker.engine.request import REQUESTS, Request
from tracker.engine.secrecy.lines import as_met_by
from tracker.i18n import _
from tracker.language.parse import parse
from tracker.refusal import Refusal
from tracker.text import clean

# The start of a correction, such as `secret fix #12, `. The group is its prefixes: `secret `.
_CORRECTING = re.compile(r"((?:(?:secret|force)\s+)*)\S+\s+#?[0-9]+[\s,]*", re.IGNORECASE)


class PossibleEntry(NamedTuple):
    """What an entry may have been."""

    text: str
    request: Request


def agreed(trace: Trace, state: State) -> PossibleEntry:
    """Work out an entry's text and request from its trace, or refuse.

    If the checksum fails, a reading must be confirmed. The log holds an entry four times: the text
    in two places, the request and the events. Best is a reading that gives exactly the stored
    events. Failing that, one is taken if two sources agree on it, or if there is nothing to check
    it against. So if one text says `wait 1h`, the other `wait 7h`, and the events show one hour
    passing, the first is taken.
    """
    stored = request_in(trace)
    if trace.sound and stored:
        return PossibleEntry(trace.text or "", stored)

    texts = [clean(text) for text in _texts(trace)]
    events = events_in(trace)
    from_texts = _readings_of(texts, trace, state, events)
    from_request = _reading_of_the_request(stored, texts)
    candidates = _likeliest_first(from_texts, from_request)

    for reading in candidates:
        if _leads_to(reading.request, state, events):
            return reading

    # No reading gives the stored events, so those may be the part that is damaged.
    requests = [reading.request for reading in from_request + from_texts]
    has_one_source = len(texts) + len(from_request) == 1
    cannot_be_checked = has_one_source or not events
    for reading in candidates:
        two_sources_agree = requests.count(reading.request) > 1
        if two_sources_agree or cannot_be_checked:
            return reading
    raise Refusal(_("Too little of it can be read, or its character is lost."))


def _reading_of_the_request(stored: Request | None, texts: list[str]) -> list[PossibleEntry]:
    """The stored request as a reading, with the best text that is left; or none."""
    if stored is None:
        return []
    return [PossibleEntry(texts[0] if texts else "", stored)]


def _readings_of(
    texts: list[str], trace: Trace, state: State, events: list[Event]
) -> list[PossibleEntry]:
    """A reading for each of the texts that can still be understood."""
    rolled = [event for event in events if isinstance(event, AmountRolled)]
    readings = []
    for text in texts:
        with suppress(Refusal):
            request = _read(text, state, rolled)
            readings.append(PossibleEntry(text, attrs.evolve(request, entry=trace.entry)))
    return readings


def _likeliest_first(
    from_texts: list[PossibleEntry], from_request: list[PossibleEntry]
) -> list[PossibleEntry]:
    """Order the readings: a text that agrees with the stored request, that request, any text."""
    stored = [reading.request for reading in from_request]
    agreeing = [reading for reading in from_texts if reading.request in stored]
    return agreeing + from_request + from_texts


def _leads_to(request: Request, state: State, events: list[Event]) -> bool:
    """Does the request lead to exactly these events? A garbled one may raise almost anything."""
    with suppress(Refusal, LookupError, TypeError, ValueError):
        _request, decided = decide(as_met_by(events, state), request, recorded_dice(events))
        return decided == events
    return False


def _read(line: str, state: State, rolled: list[AmountRolled]) -> Request:
    """Understand a line of play, with the amounts that were `rolled` for it; or else refuse."""

    # The caller only skips a line that is refused here, so these refusals need no message.
    def no_new_dice(sides: int) -> int:
        raise Refusal("")

    understood = parse(line, state, dice=no_new_dice, recorded=rolled)
    if not isinstance(understood, Request):
        raise Refusal("")
    return understood


def _texts(trace: Trace) -> Iterator[str]:
    """The entry's text, from each place that still has it. That of `fix 3 wait 1h` is `wait 1h`."""
    if trace.text is not None:
        yield trace.text
    if trace.line is None:
        return
    if trace.kind == "play":
        yield trace.line
    else:
        yield _CORRECTING.sub(r"\1", trace.line, count=1)


def request_in(trace: Trace) -> Request | None:
    """The stored request, if it can be decoded."""
    if not trace.request:
        return None
    try:
        request = REQUESTS.decode([trace.request])[0]
    except Unreadable:
        return None
    return attrs.evolve(request, entry=trace.entry)


def events_in(trace: Trace) -> list[Event]:
    """Those of the stored events that can be decoded."""
    events: list[Event] = []
    for row in trace.events:
        with suppress(Unreadable):
            events += EVENTS.decode([row])
    return events


def tool_throws(events: list[Event]) -> list[Throw]:
    """The throws that Veillée made itself, and not the people at the table."""
    return [throw for event in events for throw in event.throws if throw.by == "tool"]


def recorded_dice(events: list[Event]) -> Dice:
    """Dice that give, one by one, the faces that Veillée rolled for these events.

    A throw's `again` is the further faces of a die that was thrown again.
    """
    faces = (face for throw in tool_throws(events) for face in (*throw.faces, *throw.again))

    def die(sides: int) -> int:
        face = next(faces, None)
        if face is None or not 1 <= face <= sides:
            raise dice_lost()
        return face

    return die


def dice_lost() -> Refusal:
    return Refusal(_("The dice that Veillée rolled for it can't be read."))
