"""The answer to a line: its number, then what changed, before → after."""

from collections.abc import Iterator, Sequence

import attrs

from events.bands import band_by_band
from events.base import Event
from events.cast import Appeared
from events.entry import Captioned
from events.frame import BetweenSessions
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.i18n import _, ngettext
from tracker.views.lines import ALERT, HEADING, Line
from tracker.views.wording import answers, answers_together, closes
from tracker.voice import Voice

LONGEST = 100  # lines; of a longer answer, the alerts are all kept
_SAID_LAST = (Appeared, BetweenSessions, Captioned)


def answer(campaign: Campaign, entry: Entry) -> list[Line]:
    """For any entry, old or new: the campaign gives only today's names, game and settings."""
    state = campaign.state
    if state.former_gauges:
        gauges = state.former_gauges | {gauge.key: gauge for gauge in state.ruleset.gauges}
        state = attrs.evolve(
            state, ruleset=attrs.evolve(state.ruleset, gauges=tuple(gauges.values()))
        )
    voice = Voice(state, campaign.name_of, entry.clock, told=entry, recall=campaign.entry)
    first, *others = list(_told(voice, entry)) or [Line("")]
    if len(others) > LONGEST:
        alerts = [line for line in others[LONGEST:] if line.tone == ALERT]
        if more := len(others) - LONGEST - len(alerts):
            cut = Line(ngettext("… and {n} more line.", "… and {n} more lines.", more))
            others[LONGEST:] = [cut, *alerts]
    lead = f"#{entry.number} "
    indented = [Line(" " * len(lead) + line.plain, line.tone) for line in others]
    return [Line(lead + words.marked(first.plain, entry.secret), first.tone), *indented]


def lines_for(voice: Voice, event: Event) -> list[Line]:
    said = answers[type(event)](voice, event)
    return [said] if isinstance(said, Line) else list(said or ())


def _told(voice: Voice, entry: Entry) -> Iterator[Line]:
    events = [event for event in entry.events if not isinstance(event, _SAID_LAST)]
    last: list[Event] = [event for event in entry.events if isinstance(event, _SAID_LAST)]
    last.sort(key=lambda event: not isinstance(event, Captioned))
    own, asides = band_by_band(events)
    yield from _of_one_band(voice, own)
    for aside, theirs in asides:
        seen = attrs.evolve(voice, state=voice.state.seen_from(aside.band), band=aside.members)
        if lines := [Line(f"  {line.plain}", line.tone) for line in _of_one_band(seen, theirs)]:
            yield from (Line(aside.name or _("Main band"), HEADING), *lines)
    yield from one_by_one(voice, last)


def _of_one_band(voice: Voice, events: list[Event]) -> Iterator[Line]:
    """What closes an entry, such as time passing, opens its answer. Where it led comes next."""
    closed: list[Line] = []
    for index in reversed(range(len(events))):
        if closing := closes.get(type(events[index])):
            closed = list(closing(voice, events[index], events[:index]))
            events = events[index + 1 :]
            break
    opening = 0 if voice.band else 1
    yield from closed[:opening]
    yield from (line for summary in answers_together for line in summary(voice, events))
    yield from closed[opening:]


@answers_together
def one_by_one(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """In a public entry, what is secret says so: it is not to be read aloud."""
    for event in events:
        stands_out = event.secret and not (voice.told and voice.told.secret)
        for line in lines_for(voice, event):
            yield Line(words.marked(line.plain, stands_out), line.tone)
