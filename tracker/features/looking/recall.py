"""What the log holds of one name: by its id, and in text by any name that it has had."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define

from events.bands import Meanwhile
from events.base import Event
from events.cast import CharacterCreated
from events.effort import ConsequenceTold
from events.entry import Captioned
from events.frame import Noted, PlayerNoted, SceneStarted, SessionStarted
from events.ids import EntryId, Id, creating_entry
from events.narration import Narrated
from events.routes import Journeyed
from events.survival import GaugeMoved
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
from tracker.features.world.subjects import Subject
from tracker.text import TAIL, search_words

_BOOKKEEPING = (GaugeMoved, TimePassed)
_PROSE = (Noted, PlayerNoted, Captioned, WorldEvent, ConsequenceTold, Narrated)
_GIVING_FACTS = (FactGiven, PlaceNamed, QuestMoved, ConsequenceTold, Narrated, CharacterCreated)
AT_ONCE = 32  # entries


class Given(NamedTuple):
    text: str
    secret: bool
    entry: EntryId


@define
class Meeting:
    """The entries of one session, place and day in which the name came up."""

    session: int
    place: str
    day: int
    entries: list[int] = Factory(list)
    told: list[str] = Factory(list)  # notes and captions
    secret: bool = True


class Recall:
    """Facts and meetings come newest first, and no more is read than `most` of them take."""

    def __init__(self, campaign: Campaign, subject: Subject) -> None:
        self._campaign, self._story, self._id = campaign, campaign.story, subject.id
        self._journal = Journal(campaign)
        others = (
            campaign.state.known_as.get(self._id),
            *former_names(campaign, self._journal, self._id),
        )
        self._names = {bare(name) for name in (subject.name, *others) if name}
        self._mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, self._names))})(?!\w)")

    def facts(self, most: int | None = None) -> list[Given]:
        """The first one, which is its description, is always among them."""
        facts = list(islice(self._facts(newest_first=True), most))
        oldest = list(islice(self._facts(newest_first=False), 1))
        return facts if facts[-1:] == oldest else facts + oldest

    def meetings(self, most: int | None = None) -> list[Meeting]:
        places = [self._id] * (self._id in self._campaign.state.topics)
        there = places and stays(self._campaign, self._journal, places, newest_first=True)
        links = merge(
            self._mentions(),
            (link for _place, link in there or ()),
            key=attrgetter("depth"),
            reverse=True,
        )
        earlier, found = (link for link, _again in groupby(links)), dict[object, Meeting]()
        while (most is None or len(found) <= most) and (some := list(islice(earlier, AT_ONCE))):
            for new in reversed(list(self._meetings_in(some[::-1]))):
                met = found.setdefault((new.session, new.place, new.day), new)
                if met is not new:
                    met.entries[:0], met.told[:0] = new.entries, new.told
                    met.secret &= new.secret
        return list(found.values())[:most]

    def had_namesakes(self, name: str) -> bool:
        named = (queries.word(word[:TAIL]) for word in search_words(name))
        links = self._journal.links(queries.all_of(queries.holding(CharacterCreated), *named), True)
        made = (e for link in links for e in self._story.entry(link).events)
        others = (e for e in made if isinstance(e, CharacterCreated) and e.who != self._id)
        return any(bare(other.name) == bare(name) for other in others)

    def _facts(self, newest_first: bool) -> Iterator[Given]:
        links = self._journal.links(queries.befalling(self._id, *_GIVING_FACTS), newest_first)
        for entry in map(self._story.entry, links):
            for event in entry.events:
                if (text := _words_in(event)) and self._is_a_fact(entry, event):
                    yield Given(text, event.secret, entry.number)

    def _is_about(self, event: Event) -> bool:
        if isinstance(event, (WorldEvent, TopicRenamed)):
            return event.subject == self._id
        return self._id in event.about and not isinstance(event, _BOOKKEEPING)

    def _is_a_fact(self, entry: Entry, event: Event) -> bool:
        """The caption of the line that made a character is their description."""
        describes = isinstance(event, Captioned) and entry.number == creating_entry(self._id)
        return describes or (self._is_about(event) and not isinstance(event, PlayerNoted))

    def _mentions(self) -> Iterator[Link]:
        each = ([queries.word(word[:TAIL]) for word in search_words(name)] for name in self._names)
        named = [queries.all_of(*parts) if parts else queries.EVERY_ENTRY for parts in each]
        query = queries.any_of(queries.subject(self._id), *named)
        return self._journal.links(query, newest_first=True)

    def _means_another(self, state: State) -> bool:
        """At that time one of these names was someone else's."""
        others = (character for who, character in state.characters.items() if who != self._id)
        return any(bare(character.name) in self._names for character in others)

    def _meetings_in(self, links: list[Link]) -> Iterator[Meeting]:
        """One for each entry."""
        walk, renamed = Walk(self._story), self._campaign.state.renamed
        for link, entry in zip(links, self._story.entries_of(links), strict=True):
            own, told = [], []
            for event in entry.events:
                own += [event] if self._is_about(event) else []
                text = "" if self._is_a_fact(entry, event) else _words_in(event)
                if text and (own or self._mention.search(bare(text))):
                    own.append(event)
                    told.append(words.marked(text, event.secret))
            is_time = isinstance(
                entry.events[-1], (TimePassed, Journeyed, Meanwhile, SessionStarted)
            )
            if not (own or is_time):
                continue
            state = walk.after(link, entry.events).state
            if self._means_another(state) and not any(map(self._is_about, own)):
                own, told = [], []
            own += entry.events[-1:] if is_time and state.band.place == self._id else []
            if own:
                place = renamed.get(state.band.place or Id(0), state.place_name)
                session, day = state.session.number, words.day(entry.clock)
                yield Meeting(session, place, day, [entry.number], told, all(e.secret for e in own))


def _words_in(event: Event) -> str:
    if isinstance(event, (SceneStarted, SessionStarted)):
        return event.title
    return str(getattr(event, "text", "")) if isinstance(event, _PROSE) else ""
