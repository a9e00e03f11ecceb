"""The answer that the GM gets to a line of play: its number, then what changed, before → after.

An entry is a line that was played, with the events that it caused. Each feature words its own
events, in the tables of `wording.py`. This file puts those words in order.

A `Voice` is a state of the campaign, with the names and terms in which to word it. A link is an
entry's place in the story, and the story's `tip` is its last link. `Walks` replay the story, to
find the states before and after an entry.
"""

from collections.abc import Iterator, Sequence

import attrs

from events.bands import band_by_band
from events.base import Event
from events.cast import Appeared
from events.entry import Captioned
from events.frame import BetweenSessions
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry, Link
from tracker.i18n import _, ngettext
from tracker.language.reader import short
from tracker.views.lines import ALERT, HEADING, EntryAnswer, Line
from tracker.views.parts import Changes, Part, Prose, Remark, Thrown, Title
from tracker.views.surroundings import Surroundings, Walks
from tracker.views.wording import answers, answers_last, answers_together, closes
from tracker.voice import Voice

LONGEST = 100  # lines of an answer, after its first. Beyond that, only alerts are shown
FIRST_WORDS = 90  # the most characters that `in_short` gives
# These events are worded after all the others, whatever their place in the entry.
_SAID_LAST = (Appeared, BetweenSessions, Captioned)


def answer(
    campaign: Campaign, entry: Entry, link: Link | None = None, walks: Walks | None = None
) -> EntryAnswer:
    """Word any entry, old or new, with today's names, game and settings.

    `link` is the entry's place in the story: give it if the entry may have been undone since.
    Entries that are answered in the story's order are quicker if they share their `walks`.
    """
    voice = _voice_for(campaign, entry, campaign.state)
    lines = _cut_short(list(entry_lines(voice, entry)))
    if not lines:
        lines = [Line("")]  # the entry's number still needs a line to stand on

    link = link or _link_of(campaign, entry)
    surroundings = Surroundings(campaign, entry, link, walks or Walks(campaign))
    for closing_remarks in answers_last.called_for(entry.events):
        lines += closing_remarks(surroundings)
    return EntryAnswer(entry.number, entry.secret, tuple(lines))


def in_short(campaign: Campaign, entry: Entry, state: State) -> str:
    """Return the first words of an entry's answer, by which to name that entry.

    A GM who used the screen's buttons has seen neither its line nor its number. `state` must come
    from a story that has the entry.
    """
    for line in entry_lines(_voice_for(campaign, entry, state), entry):
        for part in line.parts:
            if text := part_in_words(part):
                return short(text, most=FIRST_WORDS)
    return ""


def part_in_words(part: Part) -> str:
    """Return one part of an answer as plain text, or "" for a kind of part that is skipped."""
    match part:
        case Remark() | Title():
            return part.text
        case Prose():
            return words.labelled(part.lead, part.text) if part.lead else part.text
        case Thrown():
            texts = (part.who, part.label, part.outcome, part.degree)
            return " · ".join(text for text in texts if text)
        case Changes():
            text = ", ".join(change.as_drawn for change in part.changes)
            return words.labelled(part.who, text) if part.who else words.capital(text)
    return ""


def _link_of(campaign: Campaign, entry: Entry) -> Link:
    """Find an entry's place in the story. Most often it is the latest, which needs no search."""
    story = campaign.story
    if story.tip.entry == entry.number:
        return story.tip
    return story.link_of(entry.number)


def _voice_for(campaign: Campaign, entry: Entry, state: State) -> Voice:
    """Return today's names and terms, with those of any gauge that has been removed since.

    An old entry may speak of a gauge, such as hunger, that the campaign no longer has.
    """
    if state.former_gauges:
        current_gauges = {gauge.key: gauge for gauge in state.ruleset.gauges}
        all_gauges = state.former_gauges | current_gauges
        ruleset = attrs.evolve(state.ruleset, gauges=tuple(all_gauges.values()))
        state = attrs.evolve(state, ruleset=ruleset)
    return Voice(state, campaign.name_of, entry.clock, told=entry, recall=campaign.entry)


def _cut_short(lines: list[Line]) -> list[Line]:
    """Keep the first line and `LONGEST` more. Of the rest, keep the alerts and count the others."""
    kept = lines[: LONGEST + 1]
    rest = lines[LONGEST + 1 :]
    alerts = [line for line in rest if line.tone == ALERT]
    left_out = len(rest) - len(alerts)
    if left_out:
        kept.append(Line(ngettext("… and {n} more line.", "… and {n} more lines.", left_out)))
    return kept + alerts


def lines_for(voice: Voice, event: Event) -> list[Line]:
    """Word one event. Its feature may give one line, several or none: this is always a list."""
    said = answers[type(event)](voice, event)
    if said is None:
        return []
    if isinstance(said, Line):
        return [said]
    return list(said)


def entry_lines(voice: Voice, entry: Entry) -> Iterator[Line]:
    """Word all of an entry's events.

    The party may be split into bands. The band that the table follows comes first. What befalls
    each other band meanwhile is indented under that band's name.
    """
    events = [event for event in entry.events if not isinstance(event, _SAID_LAST)]
    followed_events, other_bands = band_by_band(events)
    yield from _band_lines(voice, followed_events)

    for other, its_events in other_bands:
        its_state = voice.state.seen_from(other.band)
        its_voice = attrs.evolve(voice, state=its_state, band=other.members)
        lines = [line._replace(indent=1) for line in _band_lines(its_voice, its_events)]
        if lines:
            yield Line(other.name or _("Main band"), HEADING)
            yield from lines

    said_last = [event for event in entry.events if isinstance(event, _SAID_LAST)]
    captions = [event for event in said_last if isinstance(event, Captioned)]
    remarks = [event for event in said_last if not isinstance(event, Captioned)]
    yield from one_by_one(voice, [*captions, *remarks])


def _band_lines(voice: Voice, events: list[Event]) -> Iterator[Line]:
    """Word the events of one band.

    An event such as time passing closes a run: it answers for all the events before it, such as
    the meals on the way. Its first line ("8h pass") opens the answer. Then come the events that
    follow it, such as an arrival, and then its other lines.
    """
    run_lines: list[Line] = []
    for index in reversed(range(len(events))):  # look for the last event that closes a run
        word_the_run = closes.get(type(events[index]))
        if word_the_run:
            run_lines = list(word_the_run(voice, events[index], events[:index]))
            events = events[index + 1 :]
            break

    is_another_band = bool(voice.band)
    if run_lines and not is_another_band:  # another band's lines open with its name
        yield run_lines.pop(0)
    for word_together in answers_together.called_for(events):
        yield from word_together(voice, events)
    yield from run_lines


@answers_together
def one_by_one(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Word each event by itself.

    In a public entry, the lines of a secret event are marked: they are not to be read aloud.
    """
    is_a_secret_entry = voice.told is not None and voice.told.secret
    for event in events:
        for line in lines_for(voice, event):
            if event.secret and not is_a_secret_entry:
                yield line._replace(secret=True)
            else:
                yield line
