"""Writing queries for the search index, which finds the entries that may hold something.

Features may not import the store, so its terms are passed on here. A query is a string:
`all_of(SECRET, holding(Noted))` finds the secret notes.
"""

from events.base import EVENTS, Event
from store import search_terms
from store.search_terms import (
    EVERY_ENTRY,
    FORCED,
    REVISED,
    SECRET,
    TEXT_FIELDS,
    all_of,
    any_of,
    subject,
    value,
    verdict,
    word,
)

__all__ = [
    "EVERY_ENTRY",
    "FORCED",
    "REVISED",
    "SECRET",
    "TEXT_FIELDS",
    "all_of",
    "any_of",
    "befalling",
    "holding",
    "subject",
    "value",
    "verdict",
    "word",
]


def holding(*kinds: type[Event]) -> str:
    """A query for entries with an event of one of those kinds."""
    terms = [search_terms.event(EVENTS.name_of(kind)) for kind in kinds]
    return any_of(*terms)


def befalling(id: int, *kinds: type[Event]) -> str:
    """A query for entries with an event of one of those kinds, about that character or topic."""
    terms = [subject(id, EVENTS.name_of(kind)) for kind in kinds]
    return any_of(*terms)
