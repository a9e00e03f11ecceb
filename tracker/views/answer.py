"""The answer to a line: its number, then what changed, before → after."""

from collections.abc import Iterator

import attrs

from events.base import Event
from events.cast import Appeared
from events.entry import Captioned
from events.frame import BetweenSessions
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.i18n import ngettext
from tracker.views.screen import ALERT, Line
from tracker.views.wording import (
    answers,
    closes,
    ends_answer,
    goes_without_saying,
    opens_answer,
    recalled_in_answer,
)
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
    voice = Voice(state, campaign.name_of, entry.clock)
    first, *others = list(_told(campaign, voice, entry)) or [Line("")]
    if len(others) > LONGEST:
        alerts = [line for line in others[LONGEST:] if line.style == ALERT]
        if more := len(others) - LONGEST - len(alerts):
            cut = Line(ngettext("… and {n} more line.", "… and {n} more lines.", more))
            others[LONGEST:] = [cut, *alerts]
    lead = f"#{entry.number} "
    indented = [Line(" " * len(lead) + plain, style) for plain, style in others]
    return [Line(lead + words.marked(first.plain, entry.secret), first.style), *indented]


def lines_for(voice: Voice, event: Event) -> list[Line]:
    said = answers[type(event)](voice, event)
    return [said] if isinstance(said, Line) else list(said or ())


def _told(campaign: Campaign, voice: Voice, entry: Entry) -> Iterator[Line]:
    """In a public entry, what is secret says so: it is not to be read aloud."""
    events, is_secret = [e for e in entry.events if not isinstance(e, _SAID_LAST)], entry.secret
    last: list[Event] = [event for event in entry.events if isinstance(event, _SAID_LAST)]
    last.sort(key=lambda event: not isinstance(event, Captioned))
    for index in reversed(range(len(events))):
        if closing := closes.get(type(events[index])):
            yield from closing(voice, events[index], events[:index])
            events = events[index + 1 :]
            break
    yield from (line for summary in opens_answer for line in summary(voice, events))
    unsaid = {id(event) for source in goes_without_saying for event in source(events)}
    for event in (event for event in events if id(event) not in unsaid):
        yield from _one_by_one(voice, [event], is_secret)
        if recall := recalled_in_answer.get(type(event)):
            yield from recall(campaign, voice, event, events)
    yield from (line for summary in ends_answer for line in summary(voice, events))
    yield from _one_by_one(voice, last, is_secret)


def _one_by_one(voice: Voice, events: list[Event], is_secret: bool) -> Iterator[Line]:
    for event in events:
        for plain, style in lines_for(voice, event):
            yield Line(words.marked(plain, event.secret and not is_secret), style)
