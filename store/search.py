"""The search index: SQLite's full-text search, over the words and the events of every revision.

It is only a cache, and only narrows a search down. What it gives may be too much, and is checked
against the entries themselves; it is never too little. Whatever it does not cover yet, or all the
log if it is missing or damaged, is given whole.

It has three tables. `search` holds the documents (see `search_documents.py`), `search_words` lists
the words in them, and `search_reach` says up to which operation they go. An entry's origin is the
id of its first revision, which says when it was typed.

An entry is a numbered line of play, a revision is one version of it, and an operation is anything
that was done to the file. A hit is an entry that may fit a query.
"""

import re
import sqlite3
import sys
from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

from store import schema
from store.audit import Progress
from store.errors import problem_of
from store.log import Log
from store.search_documents import ORIGIN, Document, Documents, ToWords
from store.search_terms import EVERY_ENTRY, any_of, word

VERSION = 4  # raise it when a document's terms change
# How many operations are indexed in one batch. It also bounds a batch of documents, since a single
# correction may write very many.
AT_ONCE = 4_096
MOST_COMPLETIONS = 32  # the start of a word is replaced by its whole words only if they are fewer
FIRST_PAGE = 64  # hits. Each page is four times as long as the one before
LONGEST_PAGE = 16_384

_FIRST_ORIGIN = 2  # revision 1 is the campaign's creation, which is never a hit
_LAST_ORIGIN = 2**31 - 1
_BEGINNING = re.compile(r'"([^"0-9][^"]*)"\*')  # in a query, the beginning of a word: "mirr"*

# Its braces take a SELECT that gives origins. The whole then gives the `IndexHit` of each origin.
_AS_HITS = """
    SELECT hits.origin, revisions.entry, CASE kind WHEN 'insert' THEN follows END FROM ({}) AS hits
    JOIN revisions ON revisions.id = hits.origin JOIN operations ON operations.id = operation"""


class IndexHit(NamedTuple):
    """An entry that may fit a query."""

    origin: int
    entry: int
    follows: int | None  # if it was inserted: the entry that it went after


class Index:
    def __init__(self, log: Log, words: ToWords) -> None:
        self._log = log
        self._file = log.file
        self._documents = Documents(log.file, words)

    def reach(self) -> int:
        """The last operation that is indexed; 0 if the index is missing, damaged or outdated."""
        rows = self._rows("SELECT operation FROM search_reach WHERE version = ?", VERSION)
        if not rows:
            return 0
        operation = rows[0][0]  # in a damaged table, this may be of any type
        return operation if type(operation) is int and self._opens() else 0

    def covered(self) -> int:
        """The id of the last revision that is indexed, or 0 if none is."""
        reach = self.reach()
        return self._log.operation(reach).last_revision if reach else 0

    def is_stuck(self) -> bool:
        """Does the index exist, but fail to open? Then even dropping its table may fail."""
        return self._file.db["search"].exists() and not self._opens()

    def _opens(self) -> bool:
        sql = f"SELECT 1 FROM search('{EVERY_ENTRY}'), search_words LIMIT 1"
        return bool(self._rows(sql))

    def extend(self, last: int, progress: Progress) -> None:
        """Index the log up to that operation, inside the caller's transaction."""
        reach = self.reach()
        if not reach:
            self.clear()
        for words in self._fill("search", reach, last, progress):
            rows = [(each,) for each in words]
            self._file.execute_many("INSERT OR IGNORE INTO search_words VALUES (?)", rows)
        self._file.execute("DELETE FROM search_reach")
        self._file.execute("INSERT INTO search_reach VALUES (?, ?)", (VERSION, last))

    def clear(self) -> None:
        """Replace its tables with empty ones."""
        for name in schema.SEARCH_TABLES:
            self._file.db[name].drop(ignore=True)
        self._file.execute(schema.SEARCH.format(name="search"))
        self._file.execute(schema.SEARCH_REACH)
        self._file.execute(schema.SEARCH_WORDS)

    def is_true(self, progress: Progress) -> bool:
        """Does the index match the log? To find out, this builds another in a temporary table."""
        reach = self.reach()
        if not reach:
            return True
        self._file.execute(schema.SEARCH.format(name="temp.afresh"))
        words: set[str] = set()
        for some in self._fill("afresh", 0, reach, progress):
            words |= some
        has_the_same_terms = self._digest("main", "search") == self._digest("temp", "afresh")
        self._file.execute("DROP TABLE temp.afresh")
        listed = {row[0] for row in self._rows("SELECT word FROM search_words")}
        return has_the_same_terms and words == listed

    def _digest(self, database: str, table: str) -> list[sqlite3.Row]:
        """A count and a sum over every term of every document, by which to compare two indexes."""
        self._file.execute(
            f"CREATE VIRTUAL TABLE temp.listing USING fts5vocab({database}, {table}, instance)"
        )
        # The remainder by a large prime only keeps the sum from overflowing.
        digest = self._rows("SELECT count(*), sum((doc + length(term)) % 1000003) FROM listing")
        self._file.execute("DROP TABLE temp.listing")
        return digest

    def hits(
        self, query: str, covered: int, newest_first: bool, since: int = 0
    ) -> Iterator[IndexHit]:
        """The entries that may fit, in the order in which they were first typed, each once.

        Every entry with a revision beyond `covered` is among them. `since` is the lowest origin.
        """
        order = "DESC" if newest_first else "ASC"
        indexed = self._matching(query, order, since) if covered else iter(())
        # `max(?, 1)` leaves out revision 1, the campaign's creation.
        origins = f"SELECT DISTINCT {ORIGIN} AS origin FROM revisions WHERE id > max(?, 1)"
        sql = f"{_AS_HITS.format(origins)} WHERE origin >= ? ORDER BY 1 {order}"
        not_indexed = map(IndexHit._make, self._file.rows(sql, (covered, since)))
        both = merge(indexed, not_indexed, reverse=newest_first)
        return (hit for hit, _repeats in groupby(both))  # a hit that is in both comes once

    def hit_of(self, entry: int) -> IndexHit:
        """An entry as a hit, which says where it sorts among others. It needs no index."""
        origin = "SELECT revision AS origin FROM links WHERE entry = ? ORDER BY id LIMIT 1"
        return IndexHit._make(self._file.rows(_AS_HITS.format(origin), (entry,))[0])

    def _matching(self, query: str, order: str, since: int) -> Iterator[IndexHit]:
        """The index's own hits, read a page at a time: a common word costs only what is read."""
        # A document's rowid has its origin above the low 32 bits.
        origins = f"""SELECT rowid >> 32 AS origin FROM search WHERE search MATCH ?
                      AND rowid >= ? << 32 AND rowid < ? << 32 ORDER BY rowid {order} LIMIT ?"""
        sql = f"{_AS_HITS.format(origins)} ORDER BY 1 {order}"
        query = _BEGINNING.sub(self._completed, query)
        # The origins left to read run from `low` up to just below `high`. Each page narrows them.
        low = max(_FIRST_ORIGIN, since)
        high = _LAST_ORIGIN
        size = FIRST_PAGE
        while True:
            page = [IndexHit._make(row) for row in self._file.rows(sql, (query, low, high, size))]
            yield from page
            if len(page) < size:
                return
            if order == "DESC":
                high = page[-1].origin
            else:
                low = page[-1].origin + 1
            size = min(4 * size, LONGEST_PAGE)

    def _completed(self, found: re.Match[str]) -> str:
        """For a word's beginning, a query for the whole words that begin so, if they are few.

        So `"mirr"*` becomes a search for mirror or mirrors. Given only the beginning, SQLite would
        first list every document that has it.
        """
        beginning = found[1]
        sql = "SELECT word FROM search_words WHERE word BETWEEN ?1 AND ?1 || ? LIMIT ?"
        last_character = chr(sys.maxunicode)  # so the range ends after every word that begins so
        rows = self._file.rows(sql, (beginning, last_character, MOST_COMPLETIONS))
        if len(rows) == MOST_COMPLETIONS:
            return found[0]  # as it was
        whole_words = [row[0] for row in rows] or [beginning]  # with none, this matches nothing
        return any_of(*(word(each, whole=True) for each in whole_words))

    def _fill(self, table: str, after: int, last: int, progress: Progress) -> Iterator[set[str]]:
        """Write the documents of a range of operations into a table. Yields each batch's words."""
        sql = f"INSERT INTO {table} (rowid, terms) VALUES (?, ?)"
        after_event = self._log.operation(after).last_event if after else 0
        for start in range(after, last, AT_ONCE):
            last_event = self._log.operation(min(last, start + AT_ONCE)).last_event
            documents = self._documents.between(after_event, last_event)
            while batch := list(islice(documents, AT_ONCE)):
                self._file.execute_many(sql, batch)
                yield _words_in(batch)
            after_event = last_event
            progress(start - after, last - after)

    def _rows(self, sql: str, *parameters: int) -> list[sqlite3.Row]:
        """A query's rows; none if its table is missing or damaged."""
        try:
            return self._file.rows(sql, parameters)
        except sqlite3.DatabaseError as error:
            if problem_of(error) not in ("damaged", "unexpected"):  # "no such table" is unexpected
                raise
            return []


def _words_in(documents: list[Document]) -> set[str]:
    """The words in those documents, less the terms that begin with `_` or with a digit."""
    text = " ".join(document.terms for document in documents)
    lowered = text.encode().lower().decode()  # as bytes, so that only ASCII changes, as in SQLite
    return {term for term in set(lowered.split()) if term[0] not in "_0123456789"}
