"""Finding entries, so that the GM can get the number to fix."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from events.survival import GaugeMoved
from replay.spelling import bare
from replay.statuses import Status
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import journal
from tracker.engine.campaign.story import Entry
from tracker.language.vocabulary import Vocabulary, vocabulary_of
from tracker.views.journal import MARKS, marks
from tracker.views.wording import FOUND_AS
from tracker.voice import NameOf


def entries(
    campaign: Campaign, wanted: str, newest_first: bool = False, start: int = 1
) -> Iterator[tuple[Entry, Status]]:
    """Punctuation is ignored, unless there is nothing else to look for."""
    terms, name_of = _search_terms(wanted), cache(campaign.name_of)
    vocabulary = vocabulary_of(campaign.state.ruleset)
    for entry, status in journal(campaign, newest_first, start):
        if (
            _matches(terms, entry, status, _kinds(vocabulary, entry), name_of)
            if terms
            else wanted in entry.text
        ):
            yield entry, status


def latest(campaign: Campaign, wanted: str, count: int) -> list[tuple[Entry, Status]]:
    """That many of them, newest first, reading no more of a long story than it takes."""
    for start in campaign.story.looking_back(8 * count):
        found = list(islice(entries(campaign, wanted, newest_first=True, start=start), count))
        if len(found) == count:
            break
    return found


def _kinds(vocabulary: Vocabulary, entry: Entry) -> list[str]:
    """A wound is found by `wound` even when it was a Dilemme's price, and so on."""
    also = (vocabulary.by_spelling[FOUND_AS[type(e)]] for e in entry.events if type(e) in FOUND_AS)
    commands = filter(None, [vocabulary.command_of(entry.text), *also])
    return [name for command in commands for name in (command.name, command.french)]


def _search_terms(typed: str) -> list[str]:
    """Case, accents and punctuation make no difference."""
    return re.sub(r"[^\w\s\u0900-\u0e7f]|_", " ", bare(typed)).split()


def _matches(
    terms: list[str], entry: Entry, status: Status, kinds: list[str], name_of: NameOf
) -> bool:
    """Each term must begin a word of the line, of a name in it, or of what kind of entry it is."""
    sources = [str(entry.number), entry.text, *kinds, *map(name_of, _concerned(entry))]
    sources += [word for mark in marks(entry, status) for word in MARKS[mark]]
    found = _search_terms(" ".join(sources))
    found += ["".join(_search_terms(word)) for source in sources for word in source.split()]
    return all(
        any(word.startswith(term) or (not term.isascii() and term in word) for word in found)
        for term in terms
    )


def _concerned(entry: Entry) -> set[int]:
    """The characters in an entry. Ticks and routine meals concern nobody in particular."""
    events = (event for event in entry.events if not isinstance(event, GaugeMoved))
    return {*entry.request.about, *(who for event in events for who in event.about)}
