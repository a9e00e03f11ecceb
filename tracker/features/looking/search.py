"""Finding entries, so that the GM can get the number to fix."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from string import digits

from events.base import Event
from events.cast import CharacterCreated
from events.entry import Doubted
from events.ids import EntryId, Id, character_id
from events.rolls import Rolled
from events.ruleset import Ruleset
from events.survival import GaugeMoved
from events.world import WorldEvent
from replay.spelling import bare
from replay.state import State
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal, LogLine
from tracker.engine.campaign.story import Entry
from tracker.features.dice.notation import notation_of
from tracker.features.game import Verdict
from tracker.features.looking.stays import former_names, stays
from tracker.language.registry import Command
from tracker.language.vocabulary import Vocabulary, vocabulary_of
from tracker.plurals import singulars
from tracker.text import TAIL, findable, search_words
from tracker.views.journal import MARKS, marks
from tracker.views.wording import FOUND_BY

DEGREES = 24  # of success or failure, that are looked for
_PLAIN_RESULTS = {True: "success succeeded réussi réussite", False: "failure failed raté"}
_A_NUMBER = re.compile("#[0-9]{1,9}")
_OF_A_MARK = {"secret": queries.SECRET, "forced": queries.FORCED}
_OUT_OF_FORCE = ("undone", "dropped", "replaced")  # no index can know: the next line may change it


def entries(campaign: Campaign, wanted: str, newest_first: bool = False) -> Iterator[LogLine]:
    """Punctuation is ignored, unless there is nothing else to look for. `#15` is that entry."""
    terms, names_of, journal = search_words(wanted), cache(campaign.names_of), Journal(campaign)
    if _A_NUMBER.fullmatch(wanted.strip()):
        yield from journal.lines([EntryId(int(terms[0]))], newest_first)
        return
    vocabulary, renamed = vocabulary_of(campaign.state.ruleset), campaign.state.renamed
    akin = {term: _other_forms(campaign.state.ruleset, term) for term in terms}

    once = {term: _once_called(campaign, journal, term) for term in terms}
    places = {term: _places_called(campaign.state, term) for term in terms}
    results = _results(campaign.state)
    where: dict[EntryId, Id] = {}

    def matches(line: LogLine) -> bool:
        """Each term must begin a word of the line, of a name in it, or of its kind or result."""
        entry = line.entry
        sources = [str(entry.number), entry.text, *_kinds(vocabulary, entry)]
        sources += [name for who in _concerned(entry) for name in names_of(who) if name]
        of_the_world = (event for event in entry.events if isinstance(event, WorldEvent))
        sources += [renamed.get(event.subject, event.name) for event in of_the_world]
        sources += [word for mark in marks(entry, line.status) for word in MARKS[mark]]
        sources += [results.get(verdict, "") for verdict in _verdicts(entry)]
        found = findable(" ".join(sources))
        whole = {word.rstrip(digits) for word in found}
        place = where.get(entry.number) if line.status == "active" else None
        return all(
            _is_among(term, found)
            or whole & akin[term]
            or place in places[term]
            or any(name <= {*found} for name in once[term])
            for term in terms
        )

    def at_the_places() -> Iterator[EntryId]:
        others = [ways[term] for term in terms if not (places[term] or _is_unsure(term, akin))]
        fitting = set(journal.numbers(queries.all_of(*others))) if others else None
        for place, link in stays(campaign, journal, set().union(*places.values()), newest_first):
            if fitting is None or link.entry in fitting:
                where[link.entry] = place
                yield link.entry

    ways = {}
    for term in terms:
        each = [w for form in (term, *akin[term]) for w in _ways_to_match(campaign, journal, form)]
        each += [queries.all_of(*(queries.word(w[:TAIL]) for w in name)) for name in once[term]]
        each += [queries.verdict(*v) for v in results if _is_among(term, findable(results[v]))]
        ways[term] = queries.any_of(*each)
    numbers = _candidates(journal, ways, akin, newest_first)
    if any(places.values()):
        numbers = journal.merged(numbers, at_the_places(), newest_first=newest_first)
    for line in journal.lines(numbers, newest_first):
        if matches(line) if terms else wanted in line.entry.text:
            yield line


def _other_forms(ruleset: Ruleset, term: str) -> set[str]:
    """These must be a whole word: its singular, or a supply's name in the other language."""
    supplies = ({bare(name) for name in gauge.supply.values()} for gauge in ruleset.gauges)
    return set(singulars(term)).union(*(names for names in supplies if term in names)) - {term}


def _once_called(campaign: Campaign, journal: Journal, term: str) -> list[set[str]]:
    """The words of each earlier name of whoever now has that word in theirs."""
    ids = (id for id, name in campaign.state.renamed.items() if _is_among(term, findable(name)))
    names = (name for id in ids for name in former_names(campaign, journal, id))
    return [{*words} for words in map(search_words, names) if words]


def _places_called(state: State, term: str) -> set[Id]:
    topics = ((id, state.topics[id]) for key, id in state.topic_ids.items() if term in key)
    return {id for id, t in topics if t.is_place and _is_among(term, findable(t.name))}


def _results(state: State) -> dict[Verdict, str]:
    """What the game calls each way that a roll can go, and its plain words."""
    named, degree = {}, notation_of(state).degree
    for success, plain in _PLAIN_RESULTS.items():
        with suppress(LookupError):  # the game has no further degree
            for verdict in (Verdict(success, n) for n in range(DEGREES)):
                named[verdict] = f"{degree(verdict)} {plain}"
    return named


def _verdicts(entry: Entry) -> Iterator[Verdict]:
    """As the log shows them: of an opposed roll, only a winner's degree."""
    for rolled in (event for event in entry.events if isinstance(event, Rolled)):
        shown = (s for s in rolled.sides if not rolled.sides[1:] or (s.success and s.degree))
        yield from (Verdict(side.success, side.degree) for side in shown)


def _is_among(term: str, found: Iterable[str]) -> bool:
    return any(word.startswith(term) or (not term.isascii() and term in word) for word in found)


def _kinds(vocabulary: Vocabulary, entry: Entry) -> list[str]:
    """A wound is found by `wound` even when it was a Dilemme's price, and so on."""
    kinds = FOUND_BY.keys() & set(map(type, entry.events))
    command = vocabulary.command_of(entry.text)
    names = [command.name, command.french] if command else []
    return names + [word for kind in kinds for word in _finding(vocabulary, kind)]


def _finding(vocabulary: Vocabulary, kind: type[Event]) -> list[str]:
    command = vocabulary.by_spelling.get(FOUND_BY[kind])
    return _names_of(command) if command else FOUND_BY[kind].split()


def _concerned(entry: Entry) -> set[int]:
    """The characters in an entry. Ticks and routine meals concern nobody in particular."""
    events = (event for event in entry.events if not isinstance(event, GaugeMoved))
    return {*entry.request.about, *(who for event in events for who in event.about)}


def _is_unsure(term: str, akin: dict[str, set[str]]) -> bool:
    return any(mark in _OUT_OF_FORCE for form in (term, *akin[term]) for mark in _marks_begun(form))


def _candidates(
    journal: Journal, ways: dict[str, str], akin: dict[str, set[str]], newest_first: bool
) -> Iterator[EntryId]:
    """Every entry that matches by its own words, and as few others as the index can tell."""
    unsure = [term for term in ways if _is_unsure(term, akin)]
    sure = [way for term, way in ways.items() if term not in unsure]
    if sure or not unsure:
        return journal.numbers(queries.all_of(*sure or [queries.EVERY_ENTRY]), newest_first)
    indexed = set(journal.numbers(queries.any_of(ways[unsure[0]], queries.REVISED)))
    every = journal.numbers(queries.EVERY_ENTRY, newest_first)
    return (number for number in every if number in indexed or not journal.is_in_force(number))


def _marks_begun(term: str) -> list[str]:
    return [mark for mark, names in MARKS.items() if _is_among(term, findable(" ".join(names)))]


def _ways_to_match(campaign: Campaign, journal: Journal, term: str) -> Iterator[str]:
    state, vocabulary = campaign.state, vocabulary_of(campaign.state.ruleset)
    yield (begins := queries.word(term if term.isascii() else term[:TAIL]))
    for spelling, command in vocabulary.by_spelling.items():
        if _is_among(term, _names_of(command)):
            yield from (queries.word(part, whole=True) for part in search_words(spelling))
    yield from (queries.holding(k) for k in FOUND_BY if _is_among(term, _finding(vocabulary, k)))
    for mark in _marks_begun(term):
        yield _OF_A_MARK.get(mark) or queries.holding(Doubted)
    made = journal.numbers(queries.all_of(begins, queries.holding(CharacterCreated)))
    yield from (queries.subject(character_id(entry, 0)) for entry in made)
    for who in state.renamed.keys() | state.known_as.keys():
        name = f"{state.renamed.get(who, '')} {state.known_as.get(who, '')}"
        yield from [queries.subject(who)] if _is_among(term, findable(name)) else []


@lru_cache(maxsize=512)
def _names_of(command: Command) -> list[str]:
    return findable(f"{command.name} {command.french}")
