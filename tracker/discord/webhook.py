"""Discord's three requests for a webhook's messages, within its rate limits."""

import os
import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

import urllib3

from tracker.discord.channel import Subscription

API = "https://discord.com/api"
UNKNOWN_MESSAGE = 10008
FOR_GOOD = (
    10003,
    10015,
    50027,
)  # no such channel, no such webhook, and a token that is not its own
LONGEST_WAIT, TRIES = 60, 8  # seconds for a rate limit; and requests for one message
TIMEOUT = urllib3.Timeout(connect=5, read=30)


class Unreachable(Exception):
    """For now. It may say how many seconds to wait."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds


class Rejected(Exception):
    """Discord will not take that request, and asking again would change nothing."""


class WebhookGone(Exception):
    pass


class Webhook:
    def __init__(self, subscription: Subscription) -> None:
        self._url = os.environ.get("VEILLEE_DISCORD_API", API).rstrip("/") + subscription.path
        self._query = {"thread_id": subscription.thread} if subscription.thread else {}
        agent = f"DiscordBot (veillee, {version('veillee')})"
        self._pool = urllib3.PoolManager(
            headers={"User-Agent": agent}, timeout=TIMEOUT, retries=False
        )
        self._free_at = 0.0

    def post(self, text: str) -> str:
        """The new message's id, which Discord gives only with `wait`."""
        posted = self._ask("POST", "", text, wait="true")
        if not (posted and str(posted.get("id")).isdecimal()):
            raise Unreachable
        return str(posted["id"])

    def edit(self, id: str, text: str) -> bool:
        """False if someone has deleted it."""
        return self._ask("PATCH", f"/messages/{id}", text) is not None

    def delete(self, id: str) -> None:
        self._ask("DELETE", f"/messages/{id}", None)

    def _ask(self, method: str, path: str, text: str | None, **query: str) -> dict[str, Any] | None:
        """An edit that did not forbid mentions again would work them out anew from its text."""
        url = f"{self._url}{path}?{urlencode(self._query | query)}".removesuffix("?")
        body = None if text is None else {"content": text, "allowed_mentions": {"parse": []}}
        for _try in range(TRIES):
            if (wait := self._free_at - time.monotonic()) > LONGEST_WAIT:
                raise Unreachable(wait)
            time.sleep(max(0, wait))
            try:
                response = self._pool.request(method, url, json=body, redirect=False)
            except urllib3.exceptions.HTTPError:
                raise Unreachable from None
            said = _json_in(response)
            self._free_at = time.monotonic() + _seconds_to_wait(response, said)
            if response.status != 429:
                return _outcome(response.status, said)
        raise Unreachable


def _json_in(response: urllib3.BaseHTTPResponse) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(said := response.json(), dict):
            return said
    return {}


def _seconds_to_wait(response: urllib3.BaseHTTPResponse, said: dict[str, Any]) -> float:
    """Old versions of the API give `retry_after` in milliseconds, so the header caps it."""
    headers = response.headers
    with suppress(ValueError, TypeError):
        if response.status == 429:
            given = (said.get("retry_after"), headers.get("Retry-After"))
            return min((float(each) for each in given if each), default=1)
        if headers.get("X-RateLimit-Remaining") == "0":
            return float(headers.get("X-RateLimit-Reset-After", 1))
        return 0
    return 1


def _outcome(status: int, said: dict[str, Any]) -> dict[str, Any] | None:
    """Only Discord's own codes end the feed: a hotel's portal may answer 404 or 401 too."""
    if 200 <= status < 300:
        return said
    if said.get("code") == UNKNOWN_MESSAGE:
        return None
    if said.get("code") in FOR_GOOD:
        raise WebhookGone
    if status < 500 and "message" in said:
        raise Rejected(str(said["message"])[:200])
    raise Unreachable
