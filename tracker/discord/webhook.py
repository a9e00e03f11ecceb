"""Discord's three requests for a webhook's messages, within its rate limits."""

import math
import os
import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Protocol
from urllib.parse import urlencode

import urllib3

from tracker.discord import connection
from tracker.discord.address import WebhookAddress
from tracker.i18n import _
from tracker.text import clean

API = "https://discord.com/api"
VERSION = "v10"  # with none, Discord answers as v6, whose waits are in milliseconds
SUPPRESS_NOTIFICATIONS = 1 << 12  # one of a message's flags
LONGEST_WAIT = 60  # seconds
LONGEST_REASON = 200  # characters

# Discord's error codes.
UNKNOWN_MESSAGE = 10008
ARCHIVED = 50083  # the thread is archived
LOCKED = 160005  # the thread is locked
# The codes after which no request will ever succeed, then those that refuse only one text.
FOR_GOOD = (10003, 10015, 50027)  # no such channel, no such webhook, a token that is not its own
ABOUT_THE_TEXT = (50006, 50035, 200000, 240000)  # empty, malformed, moderation, a harmful link


class Timekeeper(Protocol):
    """The `time` module, or a test's own."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Failure(Exception):
    """A request that did not succeed. Its text says why, for the GM."""

    may_be_done = False  # True if Discord may have carried it out all the same


class Unreachable(Failure):
    """There is no answer for now. `why` is given if the cause is known, such as a bad proxy."""

    def __init__(self, why: str = "", *, may_be_done: bool = False) -> None:
        super().__init__(why or _("Discord does not answer."))
        self.may_be_done = may_be_done
        self.needs_the_gm = bool(why)  # waiting is not likely to mend it


class TooFast(Failure):
    """Ask again, after `wait_for_our_turn`."""


class Rejected(Failure):
    """Discord refuses the request, with one of its error codes and a reason."""

    def __init__(self, code: object, reason: str) -> None:
        self.code = code
        self.reason = clean(reason)[:LONGEST_REASON]
        if code in (ARCHIVED, LOCKED):
            super().__init__(_("The thread is locked or archived: open it again on Discord."))
        else:
            super().__init__(_("Discord refuses, and says: {why}", why=self.reason))


class WebhookGone(Failure):
    """The webhook or its channel no longer exists, so no later request will succeed."""


class Webhook:
    def __init__(self, address: WebhookAddress, clock: Timekeeper = time) -> None:
        api = os.environ.get("VEILLEE_DISCORD_API", API).rstrip("/")
        self._url = f"{api}/{VERSION}/webhooks/{address.webhook}/{address.token}"
        self._query = {"thread_id": address.thread} if address.thread else {}
        self._headers = {"User-Agent": f"DiscordBot (veillee, {version('veillee')})"}
        self._pool: urllib3.PoolManager | None = None
        self._clock = clock
        self._free_at = clock.monotonic()  # when the rate limit allows the next request

    def wait_for_our_turn(self) -> None:
        """Sleep until the rate limit allows a request. Call it before each."""
        seconds = self._free_at - self._clock.monotonic()
        if seconds > LONGEST_WAIT:
            raise Unreachable
        if seconds > 0:
            self._clock.sleep(seconds)

    def post(self, text: str) -> str:
        """Post a message, and return its id, which Discord gives only with `wait`."""
        body = _content(text) | {"flags": SUPPRESS_NOTIFICATIONS}
        message = self._ask("POST", path="", body=body, wait="true")
        if message is None:
            raise Unreachable(may_be_done=True)
        return str(message["id"])

    def edit(self, id: str, text: str) -> bool:
        """Give a message that text. Return False if someone has deleted it."""
        return self._ask("PATCH", f"/messages/{id}", _content(text)) is not None

    def delete(self, id: str) -> None:
        self._ask("DELETE", f"/messages/{id}", body=None)

    def _ask(self, method: str, path: str, body: object, **query: str) -> dict[str, Any] | None:
        """Make one request. Return the message, or None if there is no longer one.

        Only Discord's own answers count: a hotel's portal may say 200, 401 or 404 too.
        """
        url = f"{self._url}{path}?{urlencode(self._query | query)}".removesuffix("?")
        response = self._send(method, url, body)
        status = response.status
        said = _json_in(response)
        self._free_at = self._clock.monotonic() + _seconds_to_wait(response, said)
        code = said.get("code")
        if status == 200 and str(said.get("id")).isdecimal():
            return said
        if (status == 204 and method == "DELETE") or code == UNKNOWN_MESSAGE:
            return None
        if status == 429:
            raise TooFast
        if code in FOR_GOOD:
            raise WebhookGone
        if 400 <= status < 500 and "message" in said:
            raise Rejected(code, str(said["message"]))
        # After a redirect or a 4xx, nothing was done. After any other answer, we can't tell.
        was_turned_away = 300 <= status < 500
        raise Unreachable(may_be_done=not was_turned_away)

    def _send(self, method: str, url: str, body: object) -> urllib3.BaseHTTPResponse:
        """Send a request, and return any response. With none, raise `Unreachable`."""
        try:
            self._pool = self._pool or connection.pool_for(url)
        except ValueError:
            raise Unreachable(
                _("This computer's proxy can't be used: it must be an HTTP or HTTPS one.")
            ) from None
        try:
            return self._pool.request(method, url, json=body, headers=self._headers, redirect=False)
        except urllib3.exceptions.HTTPError as error:
            self._pool = None  # by the next try, the GM may be on another network
            if connection.is_about_a_certificate(error):
                why = _(
                    "This computer does not trust the certificate given for Discord. "
                    "Check its date, its antivirus, and whether the Wi-Fi wants you to sign in."
                )
                raise Unreachable(why) from None
            raise Unreachable(may_be_done=not connection.came_before_sending(error)) from None


def _content(text: str) -> dict[str, object]:
    """The body that gives a message that text, and lets it mention nobody.

    An edit that did not forbid mentions again would work them out anew from its text.
    """
    return {"content": text, "allowed_mentions": {"parse": []}}


def _json_in(response: urllib3.BaseHTTPResponse) -> dict[str, Any]:
    with suppress(ValueError):
        said = response.json()
        if isinstance(said, dict):
            return said
    return {}


def _seconds_to_wait(response: urllib3.BaseHTTPResponse, said: dict[str, Any]) -> float:
    """How long Discord asks us to wait before the next request."""
    headers = response.headers
    if response.status == 429:
        given = said.get("retry_after", headers.get("Retry-After", 1))
    elif headers.get("X-RateLimit-Remaining") == "0":
        given = headers.get("X-RateLimit-Reset-After", 1)
    else:
        return 0
    with suppress(ValueError, TypeError):
        seconds = float(given)
        if math.isfinite(seconds):
            return seconds
    return 1  # Discord wants a wait, and its length can't be read
