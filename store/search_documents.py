"""What the search index holds for each revision of an entry: a document, which is a list of terms.

No event is decoded for it. SQLite picks a few fields out of the stored JSON, and those become terms
(see `search_terms.py`). If that changes, raise `VERSION` in `search.py`.

An entry is a numbered line of play, and a revision is one version of it: its text, its request (the
line as understood) and its events.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from events.ids import STOCK
from store import search_terms
from store.file import File
from store.search_terms import (
    EVERY_ENTRY,
    FORCED,
    INSERTED,
    REVISED,
    SECRET,
    TEXT_FIELDS,
    subject,
    value,
)
from store.views import GAUGE_MOVES

ToWords = Callable[[str], str]  # a text as words of letters and digits, with spaces between

# The fields that are read from each event, as JSON paths. One that it lacks is null.
_VALUES = ("gauge", "track", "field", "trait", "thing", "domain")  # which of `who`'s values changed
_OTHER_IDS = (  # of whoever or whatever else it is about
    "giver",
    "taker",
    "subject",
    "sides[0].pool.who",
    "sides[1].pool.who",
    "terms.approaches[0].who",
    "terms.approaches[1].who",
    "arrivals[#-1].place.subject",
    "origin",
)
_VERDICTS = ("sides[0].success", "sides[0].degree", "sides[1].success", "sides[1].degree")
_FIELDS = tuple(dict.fromkeys(("secret", "who", *TEXT_FIELDS, *_VALUES, *_OTHER_IDS, *_VERDICTS)))
_PATHS = ", ".join(f"'$.{field}'" for field in _FIELDS)

_ID = re.compile("[0-9]{4,}")  # in a request's JSON: 7002, for the third character of entry 7

# In a query on `revisions`: its entry's origin, which is the id of that entry's first revision.
ORIGIN = "(SELECT revision FROM links WHERE entry = revisions.entry ORDER BY id LIMIT 1)"

# A `_Source` for each revision whose events lie between two ids. Its gist has a line for each
# distinct event: the stored name, then `_FIELDS` as a JSON list, as in `died[false,7002,null,…]`.
_SOURCES = f"""
    WITH gists AS (
        SELECT revision, group_concat(DISTINCT type || json_extract(payload, {_PATHS}) || char(10))
        AS gist FROM events WHERE id > ? AND id <= ? GROUP BY revision
    )
    SELECT first.id, revisions.id, first.entry, revisions.text,
        json_extract(revisions.request, '$.who', '$.sleepers', '$.giver', '$.force'), gist, kind
    FROM gists JOIN revisions ON revisions.id = gists.revision
    JOIN revisions AS first ON first.id = {ORIGIN}
    JOIN operations ON operations.id = first.operation"""


class _Source(NamedTuple):
    """What one document is made from."""

    origin: int
    revision: int
    entry: int
    text: str
    request: str  # a JSON list: those whom it is for, and last whether it was forced
    gist: str
    kind: str  # of the operation that first wrote the entry


class Document(NamedTuple):
    number: int  # the origin, then the revision in the low 32 bits: so they sort in typing order
    terms: str


class Documents:
    def __init__(self, file: File, words: ToWords) -> None:
        self._file = file
        self._words = words
        # Many entries differ only by their text, as two notes do.
        self._cached_terms = lru_cache(maxsize=4_096)(self._terms_of)

    def between(self, after_event: int, last_event: int) -> Iterator[Document]:
        """The document of each revision whose events have ids in that range."""
        for row in self._file.execute(_SOURCES, (after_event, last_event)):
            yield self._document(_Source._make(row))

    def _document(self, source: _Source) -> Document:
        terms = [EVERY_ENTRY]
        if source.kind == "insert":
            terms.append(INSERTED)
        if source.revision != source.origin:
            terms.append(REVISED)
        terms.append(str(source.entry))
        terms.append(self._words(source.text))
        terms.append(self._cached_terms(source.request, source.gist))
        return Document((source.origin << 32) | source.revision, " ".join(terms))

    def _terms_of(self, request: str, gist: str) -> str:
        """The terms for a revision's request and events."""
        terms = {subject(int(id)) for id in _ID.findall(request)}
        if request.endswith("true]"):  # the last item of that JSON list is `force`
            terms.add(FORCED)
        for line in gist.split("\n")[:-1]:  # the gist ends with a line break
            # `group_concat` has put a comma before each line but the first.
            kind, bracket, rest = line.lstrip(",").partition("[")
            fields = dict(zip(_FIELDS, orjson.loads(bracket + rest), strict=True))
            terms.update(_terms_of_event(kind, fields))
            for field in TEXT_FIELDS:
                if isinstance(fields[field], str):
                    terms.add(self._words(fields[field]))
        return " ".join(terms)


def _terms_of_event(kind: str, fields: dict[str, Any]) -> Iterator[str]:
    """The terms for one event: its kind, whom it is about, the values it touches, its verdicts."""
    yield search_terms.event(kind)
    if fields["secret"]:
        yield SECRET
    for id in _ids_in(kind, fields):
        yield subject(id)
        yield subject(id, kind)
    for path in (*_VALUES, "supply"):
        if fields[path]:
            yield value(fields["who"] or STOCK, fields[path])
    if fields["supply"]:
        yield value(STOCK, fields["supply"])
    for side in ("sides[0]", "sides[1]"):
        degree = fields[f"{side}.degree"]
        if degree is not None:
            yield search_terms.verdict(fields[f"{side}.success"], degree)


def _ids_in(kind: str, fields: dict[str, Any]) -> list[int]:
    """Whoever and whatever an event is about. A gauge's tick or a meal is not about its `who`."""
    ids = [fields[path] for path in _OTHER_IDS if fields[path]]
    if fields["who"] and kind not in GAUGE_MOVES:
        ids.append(fields["who"])
    return ids
