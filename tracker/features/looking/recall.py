"""Gathering, for `about`, what the log holds of one *subject*: a person, place, topic or quest.

It is found by its id, and in free text by any name that it has had, whole or short. An *entry* is a
line of play, and a *link* is an entry's place in the story. The `Journal` asks a search index for
the links that may matter, and the entries' own events then decide.

`queries.befalling(id, *kinds)` asks for the entries that have an event of those kinds about that
subject, and `queries.holding(*kinds)` for those about anyone.

`bare` drops case and accents.
"""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define

from events.bands import Meanwhile
from events.base import Event
from events.cast import CharacterCreated
from events.clocks import ClockSet
from events.effort import ConsequenceTold
from events.entry import Captioned
from events.frame import Noted, PlayerNoted, SceneStarted, SessionStarted
from events.ids import EntryId, Id, creating_entry
from events.narration import Narrated
from events.reminders import ReminderSet
from events.routes import Journeyed, RouteSet
from events.survival import GaugeMoved
from events.tables import Drawn
from events.travel import TimePassed
from events.world import FactGiven, PlaceNamed, QuestMoved, TopicRenamed, WorldEvent
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Entry, Link
from tracker.engine.campaign.walk import Walk
from tracker.features.looking.stays import former_names, stays
from tracker.features.world.short_names import NamesOfASubject
from tracker.features.world.subjects import Subject
from tracker.text import TAIL, search_words

_BOOKKEEPING = (GaugeMoved, TimePassed)  # these name a character, but are no news of them
# Events whose `text` someone wrote at the table, then those whose `text` was prepared beforehand.
_PROSE = (Noted, PlayerNoted, Captioned, WorldEvent, ConsequenceTold, Narrated)
_PREPARED = (Drawn, RouteSet, ReminderSet, ClockSet)
# The events that an entry may have if it states a fact about a subject.
GIVING_FACTS = (FactGiven, PlaceNamed, QuestMoved, ConsequenceTold, Narrated, CharacterCreated)
# An entry that ends with one of these was spent at the party's place, or took the party there.
_TIME_SPENT = (TimePassed, Journeyed, Meanwhile, SessionStarted)
AT_ONCE = 32  # how many entries are read at a time


class Given(NamedTuple):
    """What was written down about the subject: a fact, or a note that names it."""

    text: str
    secret: bool
    entry: EntryId


@define
class Meeting:
    """One occasion on which the subject came up: its entries of one session, place and day."""

    session: int
    place: str
    day: int
    entries: list[int] = Factory(list)
    told: list[Given] = Factory(list)  # notes and captions
    secret: bool = True  # every event in it is secret


class Recall:
    """Reads a subject's facts and meetings, newest first, and no more of the log than they take."""

    def __init__(self, campaign: Campaign, subject: Subject) -> None:
        self._campaign = campaign
        self._story = campaign.story
        self._id = subject.id
        self._journal = Journal(campaign)
        names = [subject.name, campaign.state.known_as.get(self._id)]
        names += former_names(campaign, self._journal, self._id)
        self._names = NamesOfASubject(campaign.state, subject, filter(None, names))

    def facts(self, most: int | None = None) -> list[Given]:
        """List its `most` latest facts. The oldest is always added at the end."""
        latest = list(islice(self._facts(newest_first=True), most))
        oldest = next(self._facts(newest_first=False), None)
        if oldest is None or (latest and latest[-1] == oldest):
            return latest
        return [*latest, oldest]

    def description(self) -> Given | None:
        for link in self._journal.links(queries.befalling(self._id, *GIVING_FACTS)):
            if found := description_in(self._story.entry(link), self._id):
                return found
        return None

    def meetings(self, most: int | None = None) -> list[Meeting]:
        """List its `most` latest meetings.

        We read on until there is one too many, so that the last one listed is whole.
        """
        found: dict[tuple[int, str, int], Meeting] = {}
        for earlier in self.mentions():
            key = (earlier.session, earlier.place, earlier.day)
            if key in found:
                _put_before(found[key], earlier)
            elif len(found) == most:
                break
            else:
                found[key] = earlier
        return list(found.values())

    def mentions(self) -> Iterator[Meeting]:
        """Yield a meeting of one entry for each time that it came up, the latest first."""
        links = self._links_to_read()
        while batch := list(islice(links, AT_ONCE)):
            batch.reverse()  # the story can only be replayed forwards
            yield from reversed(list(self._meetings_in(batch)))

    def had_namesakes(self, name: str) -> bool:
        """Was any other character ever created with this name?"""
        query = queries.all_of(queries.holding(CharacterCreated), *_word_queries(name))
        for link in self._journal.links(query, newest_first=True):
            for event in self._story.entry(link).events:
                if not isinstance(event, CharacterCreated):
                    continue
                if event.who != self._id and bare(event.name) == bare(name):
                    return True
        return False

    def _facts(self, newest_first: bool) -> Iterator[Given]:
        for link in self._journal.links(queries.befalling(self._id, *GIVING_FACTS), newest_first):
            yield from facts_in(self._story.entry(link), self._id)

    def _links_to_read(self) -> Iterator[Link]:
        """Yield, newest first, the entries that may mention it or, for a place, happened there."""
        links = self._may_name_it()
        if self._id in self._campaign.state.topics:  # a place is one of the topics
            there = stays(self._campaign, self._journal, [self._id], newest_first=True)
            links_there = (link for _place, link in there)
            links = iter(merge(links, links_there, key=attrgetter("depth"), reverse=True))
        for link, _repeats in groupby(links):  # one that is in both comes once
            yield link

    def _may_name_it(self) -> Iterator[Link]:
        """Ask the index for the entries that hold its id, or all the words of one of its names."""
        ways = [queries.subject(self._id)]
        for name in self._names.whole | self._names.short:
            each_word = _word_queries(name)
            ways.append(queries.all_of(*each_word) if each_word else queries.EVERY_ENTRY)
        return self._journal.links(queries.any_of(*ways), newest_first=True)

    def _name_was_someone_elses(self, state: State) -> bool:
        """Was one of its names someone else's in that state, such as an earlier Wolf1's?"""
        others = (character for who, character in state.characters.items() if who != self._id)
        return any(bare(character.name) in self._names.whole for character in others)

    def _meetings_in(self, links: list[Link]) -> Iterator[Meeting]:
        """Yield a meeting of one entry, for each of these in which the subject did come up."""
        walk = Walk(self._story)
        for link, entry in zip(links, self._story.entries_of(links), strict=True):
            events, told = self._concerning_it(entry)
            last_event = entry.events[-1]
            spends_time = isinstance(last_event, _TIME_SPENT)
            if not events and not spends_time:
                continue
            state = walk.after(link, entry.events).state
            is_named_by_id = any(_is_about(event, self._id) for event in events)
            if self._name_was_someone_elses(state) and not is_named_by_id:
                events, told = [], []  # only the name came up, and it meant that other character
            if spends_time and state.band.place == self._id:  # the subject is where the party was
                events.append(last_event)
            if events:
                yield Meeting(
                    session=state.session.number,
                    place=self._name_today(state),
                    day=words.day(entry.clock),
                    entries=[entry.number],
                    told=told,
                    secret=all(event.secret for event in events),
                )

    def _concerning_it(self, entry: Entry) -> tuple[list[Event], list[Given]]:
        """Return an entry's events that concern the subject, and their notes and captions.

        A text counts if it holds one of the subject's names, or follows an event that counts. A
        fact's text does not, since facts are listed apart.
        """
        events = []
        told = []
        for event in entry.events:
            if _is_about(event, self._id):
                events.append(event)
            text = "" if _is_a_fact(entry, event, self._id) else _text_of(event)
            has_come_up = bool(events)  # as the caption of `hit Ana 2: a fall` does
            if text and (has_come_up or self._names.are_in(text)):
                events.append(event)
                told.append(Given(text, _is_for_the_gm(event), entry.number))
        return events, told

    def _name_today(self, then: State) -> str:
        """Return today's name for the place where the party was, in that earlier state."""
        if not then.band.place:
            return then.place_name
        return self._campaign.state.renamed.get(then.band.place, then.place_name)


def facts_in(entry: Entry, subject: Id) -> Iterator[Given]:
    """Yield what an entry says of the subject itself."""
    for event in entry.events:
        text = _text_of(event)
        if text and _is_a_fact(entry, event, subject):
            yield Given(text, event.secret, entry.number)


def description_in(entry: Entry, subject: Id) -> Given | None:
    """Return an entry's fact about the subject, if it could serve as the subject's description.

    An incident could not, such as the consequence of a roll. Nor could a secret fact that was added
    after the subject was created.
    """
    is_an_incident = any(isinstance(each, (ConsequenceTold, Narrated)) for each in entry.events)
    is_a_fact = any(isinstance(each, FactGiven) for each in entry.events)
    came_later = entry.number != creating_entry(subject)
    is_a_later_secret = is_a_fact and came_later and entry.request.secret
    if is_an_incident or is_a_later_secret:
        return None
    return next(facts_in(entry, subject), None)


def _is_about(event: Event, subject: Id) -> bool:
    """Does the event name the subject by its id?"""
    if isinstance(event, (WorldEvent, TopicRenamed)):
        return event.subject == subject
    return subject in event.about and not isinstance(event, _BOOKKEEPING)


def _is_a_fact(entry: Entry, event: Event, subject: Id) -> bool:
    """Is the event's text a fact about the subject? A player's own note is not.

    The caption of the line that made a character is their description.
    """
    if isinstance(event, Captioned):
        return entry.number == creating_entry(subject)
    return _is_about(event, subject) and not isinstance(event, (PlayerNoted, *_PREPARED))


def _is_for_the_gm(event: Event) -> bool:
    return event.secret or isinstance(event, ReminderSet)


def _put_before(meeting: Meeting, earlier: Meeting) -> None:
    """Add to a meeting what came earlier in the same session, place and day."""
    meeting.entries = earlier.entries + meeting.entries
    meeting.told = earlier.told + meeting.told
    meeting.secret = meeting.secret and earlier.secret


def _word_queries(name: str) -> list[str]:
    """Return a query for each word of a name, by its first `TAIL` letters.

    In a text with no spaces between its words, the index holds only pieces of that length.
    """
    return [queries.word(word[:TAIL]) for word in search_words(name)]


def _text_of(event: Event) -> str:
    """Return the title or the text that someone wrote in an event, if it has one."""
    if isinstance(event, (SceneStarted, SessionStarted)):
        return event.title
    if isinstance(event, (*_PROSE, *_PREPARED)):
        return str(getattr(event, "text", ""))
    return ""
