"""The words that the log shows for its latest entries, so that a search finds each of them.

No index can hold these: they change with the language, the names and the calendar. Wording an entry
takes up to a millisecond, so only the latest are worded, and each of them once.

An entry is a line of play, and a link is its place in the story. A `GaugeMoved` event is a need,
such as hunger, going up or down. `findable` cuts a text into the words that a search compares.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from events.ids import EntryId
from events.rolls import Rolled
from events.survival import GaugeMoved
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry, Link
from tracker.i18n import language
from tracker.text import findable
from tracker.views.answer import answer
from tracker.views.parts import Changes, Dated, Part, Prose, Remark, Thrown, Title
from tracker.views.surroundings import Walks

LATEST = 500  # entries: the last few evenings
# A failed roll may show "0 successes". A search for these words goes by the roll's result instead.
_OF_A_RESULT = ("succes", "reussi", "fail", "echec")


class _Worded(NamedTuple):
    edition: str  # the language, names and rules that these words were made with
    by_link: dict[int, set[str]]  # each entry's words, by link: a correction makes new links


_ALREADY_WORDED = WeakKeyDictionary[Campaign, _Worded]()


def shown_words(campaign: Campaign) -> dict[EntryId, set[str]]:
    """Return the words of each of the latest entries that are in force, in the story's order."""
    story = campaign.story
    if not story.length:
        return {}
    links = list(story.links(max(1, story.length - LATEST + 1), story.length))
    edition = _edition(campaign)
    earlier = _ALREADY_WORDED.get(campaign)
    known = earlier.by_link if earlier and earlier.edition == edition else {}

    new_links = [link for link in links if link.id not in known]
    walks = Walks(campaign)
    for entry, link in zip(story.entries_of(new_links), new_links, strict=True):
        known[link.id] = _words_of(campaign, entry, link, walks)
    _ALREADY_WORDED[campaign] = _Worded(edition, {link.id: known[link.id] for link in links})
    return {link.entry: known[link.id] for link in links}


def concerned(entry: Entry) -> set[int]:
    """Return the characters in an entry. Hunger's ticks and routine meals concern nobody."""
    characters: set[int] = set(entry.request.about)
    for event in entry.events:
        if not isinstance(event, GaugeMoved):
            characters.update(event.about)
    return characters


def _edition(campaign: Campaign) -> str:
    """Return a text that changes whenever old entries would have to be worded again."""
    state = campaign.state
    return repr((language(), state.renamed, state.known_as, state.calendar, state.ruleset))


def _words_of(campaign: Campaign, entry: Entry, link: Link, walks: Walks) -> set[str]:
    """Return an entry's words, less those that would make a search find too much.

    Those are numbers, the words for a roll's result, and the names of those who only grew hungry.
    """
    texts = []
    for line in answer(campaign, entry, link, walks).lines:
        texts += [line.plain, *_texts_in(line.parts)]
    words = {word for word in findable(" ".join(texts)) if not word.isdecimal()}
    if any(isinstance(event, Rolled) for event in entry.events):
        words = {word for word in words if not word.startswith(_OF_A_RESULT)}
    with_a_gauge_moved = {event.who for event in entry.events if isinstance(event, GaugeMoved)}
    for who in with_a_gauge_moved - concerned(entry):
        words.difference_update(findable(campaign.name_of(who)))
    return words


def _texts_in(parts: Iterable[Part]) -> Iterator[str]:
    """Yield what the screen writes for those parts, which may differ from a terminal's words."""
    for part in parts:
        match part:
            case Remark():
                yield part.text
            case Title():
                yield from (part.over, part.text)
            case Prose():
                yield from (part.lead, part.text)
            case Thrown():
                yield from (part.who, part.label, part.score, part.outcome, part.degree)
            case Changes():
                yield from (part.who, part.note)
                yield from (change.label for change in part.changes)
            case Dated():
                yield part.when
                yield from _texts_in(part.parts)
