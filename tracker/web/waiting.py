"""Requests that are not answered at once: a page that waits for news, and a wrong token.

Each takes a thread while it waits. So only so many of each do, and the rest are never kept out.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore

from tracker.web.links import VISIT_SECONDS
from tracker.web.source import GLANCE_SECONDS, Source, View

HOLD_SECONDS = 11  # live.js calls a page stale after 14, and proxies give up after 30 or more
SLOWED_SECONDS = 0.5
PAGES_HELD, STRANGERS_HELD = 60, 8


@contextmanager
def _a_place(places: Semaphore) -> Iterator[bool]:
    if not places.acquire(blocking=False):
        yield False
        return
    try:
        yield True
    finally:
        places.release()


class WaitingRoom:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._pages, self._strangers = Semaphore(PAGES_HELD), Semaphore(STRANGERS_HELD)

    def next_view(self, token: str, shown: str, has_gone: Callable[[], bool]) -> View:
        """As soon as it is not the one shown. A secret line changes none, and so ends no wait."""
        source, end = self._source, time.monotonic() + HOLD_SECONDS
        version, view, looked_at = source.version(), source.view(token), time.monotonic()
        with _a_place(self._pages) as may_wait:
            while may_wait and view.tag == shown and time.monotonic() < end and not has_gone():
                time.sleep(GLANCE_SECONDS)
                now = source.version()
                if now != version or time.monotonic() - looked_at > VISIT_SECONDS:
                    version, view, looked_at = now, source.view(token), time.monotonic()
        return view

    def slow_down(self) -> bool:
        """False if too many are already being slowed."""
        with _a_place(self._strangers) as has_room:
            time.sleep(SLOWED_SECONDS * has_room)
            return has_room
