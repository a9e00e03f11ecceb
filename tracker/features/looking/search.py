"""Searching the log for `log WORDS`, so that the GM can get the number of an entry to fix.

An *entry* is a line of play, and a *term* is one word that is looked for. A search has two steps.
The index is asked for candidates, and may give too many but never too few. Then each candidate is
read, and kept if it matches every term. So each way to match is written twice: as a query, and as a
test.

Any entry is found by its typed line, the texts in its events, the words for their kinds, its names,
its place, its marks and its rolls' results. The latest are also found by every word that they show.

A mark is a label such as `secret` or `undone`. An entry is *in force* unless it was undone, dropped
or replaced. `findable` cuts a text into the words that a search compares.

`bare` drops case and accents.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from string import digits
from typing import NamedTuple

from events.base import Event
from events.cast import CharacterCreated
from events.entry import Doubted
from events.ids import EntryId, Id, character_id
from events.rolls import Rolled
from events.ruleset import Ruleset
from events.world import WorldEvent
from replay.spelling import bare
from replay.state import State
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal, LogLine
from tracker.engine.campaign.story import Entry
from tracker.features.dice.notation import notation_of
from tracker.features.game import Verdict
from tracker.features.looking.shown import concerned, shown_words
from tracker.features.looking.stays import former_names, stays
from tracker.i18n import LANGUAGES
from tracker.language.registry import Command
from tracker.language.vocabulary import Vocabulary, vocabulary_of
from tracker.plurals import singulars
from tracker.text import TAIL, findable, search_words
from tracker.views.journal import MARKS, marks
from tracker.views.wording import FOUND_BY

DEGREES = 24  # the most degrees of success, or of failure, whose names are looked for
_PLAIN_RESULTS = {True: "success succeeded réussi réussite", False: "failure failed raté"}
_A_NUMBER = re.compile("#[0-9]{1,9}")
_QUERY_FOR_A_MARK = {"secret": queries.SECRET, "forced": queries.FORCED}
# The marks of an entry that no longer counts. No index holds them: the next line may change them.
_OUT_OF_FORCE = ("undone", "dropped", "replaced")


class _Term(NamedTuple):
    """One word that is looked for, with all else that it may stand for."""

    word: str
    other_forms: set[str]  # such as its singular
    former_names: list[set[str]]  # of whoever has it in their name today, each as its words
    places: set[Id]  # those that have it in their name
    may_be_out_of_force: bool  # it may mean a mark such as `undone`, which the index lacks


def entries(campaign: Campaign, wanted: str, newest_first: bool = False) -> Iterator[LogLine]:
    """Yield the entries that match all the words wanted. `#15` is that entry alone.

    Punctuation is ignored, unless there is nothing else to look for.
    """
    journal = Journal(campaign)
    if _A_NUMBER.fullmatch(wanted.strip()):
        number = EntryId(int(wanted.strip().removeprefix("#")))
        yield from journal.lines([number], newest_first)
        return
    search = _Search(campaign, journal, search_words(wanted), newest_first)
    for line in journal.lines(search.candidates(), newest_first):
        is_a_match = search.matches(line) if search.terms else wanted in line.entry.text
        if is_a_match:
            yield line


class _Search:
    """One search: first its `candidates`, then whether each of them `matches`."""

    def __init__(
        self, campaign: Campaign, journal: Journal, words: list[str], newest_first: bool
    ) -> None:
        self._campaign = campaign
        self._journal = journal
        self._newest_first = newest_first
        self._vocabulary = vocabulary_of(campaign.state.ruleset)
        self._names_of = cache(campaign.names_of)
        self._results = _results(campaign.state)
        self.terms = [_term(campaign, journal, word) for word in dict.fromkeys(words)]
        self._queries = {term.word: self._query_for(term) for term in self.terms}
        # The place of each entry that `_by_their_place` has yielded so far, for `matches` to test.
        self._place_of: dict[EntryId, Id] = {}
        self._shown = shown_words(campaign) if words else {}

    def candidates(self) -> Iterator[EntryId]:
        """Give the number of every entry that may match: by its words, what it shows, its place."""
        runs = [self._by_their_words()]
        if by_what_they_show := self._by_what_they_show():
            runs.append(iter(by_what_they_show))
        if any(term.places for term in self.terms):
            runs.append(self._by_their_place())
        if len(runs) == 1:
            return runs[0]
        return self._journal.merged(*runs, newest_first=self._newest_first)

    def matches(self, line: LogLine) -> bool:
        """Does the entry match every term? It must have come from `candidates`."""
        found = findable(" ".join(self._texts_of(line)))
        place = None
        if line.status == "active":  # only such an entry is found by what it shows, or by its place
            found += self._shown.get(line.entry.number, ())
            place = self._place_of.get(line.entry.number)
        unnumbered = {word.rstrip(digits) for word in found}  # `wolf2` is a `wolf`
        return all(
            _is_among(term.word, found)
            or not term.other_forms.isdisjoint(unnumbered)
            or place in term.places
            or any(name.issubset(found) for name in term.former_names)
            for term in self.terms
        )

    def _texts_of(self, line: LogLine) -> list[str]:
        """List all that an entry is found by: its line, its kind, its names, marks and results."""
        entry = line.entry
        renamed = self._campaign.state.renamed
        texts = [str(entry.number), entry.text, *_words_for_its_kind(self._vocabulary, entry)]
        for who in concerned(entry):
            texts += [name for name in self._names_of(who) if name]
        for event in entry.events:
            if isinstance(event, WorldEvent):
                texts.append(renamed.get(event.subject, event.name))
            texts += _texts_in(event)
        for mark in marks(entry, line.status):
            texts += MARKS[mark]
        texts += [self._results.get(verdict, "") for verdict in _verdicts(entry)]
        return texts

    def _query_for(self, term: _Term) -> str:
        """Return the query for the entries that this term may match, other than by their place."""
        ways: list[str] = []
        for form in (term.word, *term.other_forms):
            ways += _ways_to_match(self._campaign, self._journal, form)
        for name in term.former_names:
            ways.append(queries.all_of(*(queries.word(word[:TAIL]) for word in name)))
        for verdict, called in self._results.items():
            if _is_among(term.word, findable(called)):
                ways.append(queries.verdict(verdict.success, verdict.degree))
        return queries.any_of(*ways)

    def _by_their_words(self) -> Iterator[EntryId]:
        """Give every entry that matches by its own words, and as few others as the index can."""
        journal = self._journal
        indexed_terms = [
            self._queries[term.word] for term in self.terms if not term.may_be_out_of_force
        ]
        if indexed_terms:
            return journal.numbers(queries.all_of(*indexed_terms), self._newest_first)
        if not self.terms:
            return journal.numbers(queries.all_of(queries.EVERY_ENTRY), self._newest_first)
        # Each term may be a mark such as `undone`, so any entry that is out of force may match.
        first_query = self._queries[self.terms[0].word]
        # `REVISED` finds the entries that have had several versions, of which one was `replaced`.
        indexed = set(journal.numbers(queries.any_of(first_query, queries.REVISED)))
        every = journal.numbers(queries.EVERY_ENTRY, self._newest_first)
        return (number for number in every if number in indexed or not journal.is_in_force(number))

    def _by_what_they_show(self) -> list[EntryId]:
        """List the latest entries that show any of the terms. Their other terms are not checked."""
        numbers = [number for number in self._shown if self._shows_a_term(number)]
        return numbers[::-1] if self._newest_first else numbers

    def _shows_a_term(self, number: EntryId) -> bool:
        shown = self._shown.get(number, set())
        for term in self.terms:
            if any(_is_among(form, shown) for form in (term.word, *term.other_forms)):
                return True
            if any(not name.isdisjoint(shown) for name in term.former_names):
                return True
        return False

    def _by_their_place(self) -> Iterator[EntryId]:
        """Yield the entries played at a place that a term names, if the other terms may match.

        For `log ford wolf`, those are the entries played at the Ford that may hold `wolf`.
        """
        places: set[Id] = set()
        other_queries = []
        for term in self.terms:
            places |= term.places
            if not term.places and not term.may_be_out_of_force:
                other_queries.append(self._queries[term.word])
        fitting = None  # the entries that the other terms may match. None stands for all
        if other_queries:
            fitting = set(self._journal.numbers(queries.all_of(*other_queries)))
        for place, link in stays(self._campaign, self._journal, places, self._newest_first):
            if fitting is None or link.entry in fitting or self._shows_a_term(link.entry):
                self._place_of[link.entry] = place
                yield link.entry


def _term(campaign: Campaign, journal: Journal, word: str) -> _Term:
    other_forms = _other_forms(campaign.state.ruleset, word)
    possible_marks = [mark for form in (word, *other_forms) for mark in _marks_begun(form)]
    return _Term(
        word=word,
        other_forms=other_forms,
        former_names=_former_names_for(campaign, journal, word),
        places=_places_called(campaign.state, word),
        may_be_out_of_force=any(mark in _OUT_OF_FORCE for mark in possible_marks),
    )


def _other_forms(ruleset: Ruleset, term: str) -> set[str]:
    """Return a term's singulars, and its translation if it names a gauge or a supply.

    Unlike the term itself, these match only a whole word.
    """
    forms = set(singulars(term))
    for gauge in ruleset.gauges:
        supply_names = {bare(name) for name in gauge.supply.values()}
        if term in supply_names:
            forms |= supply_names
        gauge_names = {bare(gauge.word(tongue)) for tongue in LANGUAGES}
        if term in gauge_names:
            forms.update(search_words(gauge.key))
    return forms - {term}


def _former_names_for(campaign: Campaign, journal: Journal, term: str) -> list[set[str]]:
    """List the earlier names, each as its words, of whoever now has that term in theirs."""
    names = []
    for id, name_today in campaign.state.renamed.items():
        if _is_among(term, findable(name_today)):
            for name in former_names(campaign, journal, id):
                if words := search_words(name):
                    names.append(set(words))
    return names


def _places_called(state: State, term: str) -> set[Id]:
    """Return the places that have the term in their name."""
    places = set()
    for key, id in state.topic_ids.items():
        if term in key:  # a quick first test
            topic = state.topics[id]
            if topic.is_place and _is_among(term, findable(topic.name)):
                places.add(id)
    return places


def _results(state: State) -> dict[Verdict, str]:
    """Return the words for each way that a roll can go: the game's own, and the plain ones."""
    notation = notation_of(state)
    called = {}
    for success, plain in _PLAIN_RESULTS.items():
        with suppress(LookupError):  # the game has no further degree
            for degree in range(DEGREES):
                verdict = Verdict(success, degree)
                called[verdict] = f"{notation.degree(verdict)} {plain}"
    return called


def _verdicts(entry: Entry) -> Iterator[Verdict]:
    """Yield how an entry's rolls went, as the log shows: if opposed, only a winner's degree."""
    for event in entry.events:
        if not isinstance(event, Rolled):
            continue
        is_opposed = len(event.sides) > 1
        for side in event.sides:
            wins_by_a_degree = side.success and side.degree
            if not is_opposed or wins_by_a_degree:
                yield Verdict(side.success, side.degree)


def _is_among(term: str, found: Iterable[str]) -> bool:
    """Does the term begin one of these words?

    One that is not ASCII may be anywhere in a word, as some scripts put no space between words.
    """
    if term.isascii():
        return any(word.startswith(term) for word in found)
    return any(term in word for word in found)


def _words_for_its_kind(vocabulary: Vocabulary, entry: Entry) -> list[str]:
    """List the words for an entry's kind: its command's names, and those for what it led to.

    So a wound is found by `wound` even when it was the price of a roll.
    """
    command = vocabulary.command_of(entry.text)
    names = [command.name, command.french] if command else []
    for kind in {type(event) for event in entry.events}:
        if kind in FOUND_BY:
            names += _words_for(vocabulary, kind)
    return names


def _words_for(vocabulary: Vocabulary, kind: type[Event]) -> list[str]:
    """List the words that find that kind of event. If they name a command, so do its names."""
    command = vocabulary.by_spelling.get(FOUND_BY[kind])
    return _command_names(command) if command else FOUND_BY[kind].split()


def _texts_in(event: Event) -> list[str]:
    """List an event's own texts, such as the row that was drawn, or a reminder that came due."""
    held = [getattr(event, field, None) for field in queries.TEXT_FIELDS]
    return [text for text in held if isinstance(text, str)]


def _marks_begun(term: str) -> list[str]:
    """List the marks, such as `secret` or `undone`, that the term may stand for."""
    return [mark for mark, names in MARKS.items() if _is_among(term, findable(" ".join(names)))]


def _ways_to_match(campaign: Campaign, journal: Journal, term: str) -> Iterator[str]:
    """Yield a query for each way that an entry may hold the term."""
    state = campaign.state
    vocabulary = vocabulary_of(state.ruleset)

    # In its own words.
    # A term that is not ASCII may be inside a word, of which the index has `TAIL`-letter pieces.
    in_the_text = queries.word(term if term.isascii() else term[:TAIL])
    yield in_the_text
    # In its command, however that was spelled.
    for spelling, command in vocabulary.by_spelling.items():
        if _is_among(term, _command_names(command)):
            for part in search_words(spelling):
                yield queries.word(part, whole=True)
    # In the kind of one of its events.
    for kind in FOUND_BY:
        if _is_among(term, _words_for(vocabulary, kind)):
            yield queries.holding(kind)
    # In a mark.
    for mark in _marks_begun(term):
        # Any other mark is looked for among the entries that a correction has flagged.
        yield _QUERY_FOR_A_MARK.get(mark) or queries.holding(Doubted)
    # In the name of a character, as they were created or as they are called now.
    for creation in journal.numbers(queries.all_of(in_the_text, queries.holding(CharacterCreated))):
        # A character's id is made from the entry that created them: this is its first one.
        yield queries.subject(character_id(creation, rank=0))
    for who in state.renamed.keys() | state.known_as.keys():
        names = f"{state.renamed.get(who, '')} {state.known_as.get(who, '')}"
        if _is_among(term, findable(names)):
            yield queries.subject(who)


@lru_cache(maxsize=512)
def _command_names(command: Command) -> list[str]:
    return findable(f"{command.name} {command.french}")
