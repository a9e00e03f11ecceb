"""Queries for the search index, in the terms of events."""

from events.base import EVENTS, Event
from store import search
from store.search import (
    EVERY_ENTRY,
    FORCED,
    REVISED,
    SECRET,
    all_of,
    any_of,
    subject,
    value,
    verdict,
    word,
)

__all__ = [
    "EVERY_ENTRY", "FORCED", "REVISED", "SECRET", "all_of", "any_of", "befalling", "holding",
    "subject", "value", "verdict", "word",
]  # fmt: skip


def holding(*kinds: type[Event]) -> str:
    return any_of(*(search.event(EVENTS.labels[kind][0]) for kind in kinds))


def befalling(id: int, *kinds: type[Event]) -> str:
    """An event of one of those kinds, about that character or topic."""
    return any_of(*(subject(id, EVENTS.labels[kind][0]) for kind in kinds))
