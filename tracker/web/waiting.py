"""Requests that are not answered at once: a page that waits for news, and a wrong token.

Each takes one of the server's threads while it waits. So only so many of each may wait, and any
more are answered at once, which leaves threads for everyone else.

A token is the secret part of a page's address. A view is that page's body, and its tag is a hash of
it, by which a phone says what it already shows.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore

from tracker.web.links import VISIT_SECONDS
from tracker.web.source import GLANCE_SECONDS, Source, View

HOLD_SECONDS = 11  # live.js calls a page stale after 14, and proxies give up after 30 or more
SLOWED_SECONDS = 0.5  # for a wrong token, so that guessing is slow
PAGES_HELD = 60  # the most pages that may wait at once
STRANGERS_HELD = 8  # the most requests with a wrong token that may wait at once


@contextmanager
def _a_place(places: Semaphore) -> Iterator[bool]:
    """Hold one of those places, if one is free, without waiting for it. Gives whether one was."""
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
        self._pages = Semaphore(PAGES_HELD)
        self._strangers = Semaphore(STRANGERS_HELD)

    def next_view(self, token: str, shown: str, has_gone: Callable[[], bool]) -> View:
        """That token's view, once its tag is not `shown`, the time is up, or the phone has gone.

        A secret line changes no view, and so ends no wait.
        """
        source = self._source
        end = time.monotonic() + HOLD_SECONDS
        version = source.version()
        view = source.view(token)
        looked_at = time.monotonic()
        with _a_place(self._pages) as may_wait:
            while may_wait and view.tag == shown and time.monotonic() < end and not has_gone():
                time.sleep(GLANCE_SECONDS)
                latest_version = source.version()
                # Asking for the view also notes a visit, which shows that the player is connected.
                is_visit_due = time.monotonic() - looked_at > VISIT_SECONDS
                if latest_version != version or is_visit_due:
                    version = latest_version
                    view = source.view(token)
                    looked_at = time.monotonic()
        return view

    def slow_down(self) -> bool:
        """Hold a request with a wrong token for a moment. Returns False if too many already are."""
        with _a_place(self._strangers) as has_room:
            time.sleep(SLOWED_SECONDS if has_room else 0)
            return has_room
