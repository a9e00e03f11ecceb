"""Doing a web page's action exactly once, however often the page sends it.

Each action comes with a random key. That key is stored with the action's operation (its row in the
log), in the same transaction. So the log itself says whether an action was done, even to a server
that has restarted since.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import orjson

from events.ids import CharacterId
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Logged
from tracker.engine.undo import lineage

KEYS_KEPT = 5_000  # how many of the latest operations are searched for a key


@contextmanager
def under_key(campaign: Campaign, key: str) -> Iterator[None]:
    """Whatever the block writes is stored with that key."""
    campaign.attributes = _attributes(key)
    try:
        yield
    finally:
        campaign.attributes = None


def done_under(campaign: Campaign, key: str, author: CharacterId | None = None) -> Logged | None:
    """Return the operation that was stored with that key, if any. The GM's have no `author`."""
    oldest = campaign.last.id - KEYS_KEPT
    return campaign.log.operation_with(oldest, author, _attributes(key))


def still_stands(campaign: Campaign, operation: Logged) -> bool:
    """Is the operation still in force? It is not once it is undone, or its entry is dropped."""
    if operation.kind in ("undo", "redo"):  # they only choose a story, and are part of none
        return True
    if operation.kind in ("play", "insert") and operation.entry:
        place_in_the_story = campaign.log.find(campaign.story.tip, operation.entry)
        return place_in_the_story is not None
    # Go back through the operations that made today's story, as far as this one's time.
    for in_force in lineage(campaign.log, campaign.last.head):
        if in_force.id < operation.id:
            break
        if in_force == operation:
            return True
    return False


def _attributes(key: str) -> str:
    """Return the key as the JSON that an operation stores."""
    return orjson.dumps({"key": key}).decode()
