"""The Flask application of the players' pages: its routes, and who may reach them.

Every address begins with a token, which is the only key to a page. Each player has their own, and
the table has one that only reads. `Source` follows the campaign's file and words the pages.

The reach says who is let in: this computer, the room's network (`lan`), or a tunnel (`public`).
"""

import ipaddress
import math
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, redirect, request
from werkzeug.exceptions import HTTPException, NotFound, TooManyRequests
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.wrappers import Response as BaseResponse

from events.strict import MISSHAPEN, converter
from tracker import limits
from tracker.i18n import N_, _, speaking
from tracker.recap import pages
from tracker.refusal import Declined, Refusal
from tracker.text import clean
from tracker.web import fonts
from tracker.web.links import TABLE
from tracker.web.moves import Tap
from tracker.web.reach import Reach
from tracker.web.source import EndedLink, Source
from tracker.web.waiting import WaitingRoom

LOOPBACK = ("localhost", "127.0.0.1", "::1")
SCRIPTS = (  # of the live page
    "vendor/idiomorph-0.8.0.min.js",
    "memory.js",
    "courier.js",
    "live.js",
    "actions.js",
    "pad.js",
    "start.js",
)
LOCAL = Reach()  # only this computer
LARGEST_ACTION = 64_000  # bytes
TOLD_AGAIN_SECONDS = 300  # before the GM hears of the same failure again
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_ENDED = N_("This link has ended, or is not whole. Ask the GM for a new one.")
_TROUBLES = {
    400: N_("That was not understood. Load the page again."),
    403: N_("Only the GM can do that."),
    413: N_("A note has at most {n} characters. Split it."),
    429: N_("That is too many actions at once. Wait a minute."),
    503: N_("Waiting for the GM's computer…"),
}


class _RecentActions:
    """One link's actions in the last minute. One that is sent again counts once."""

    def __init__(self) -> None:
        self._came_at: dict[str, float] = {}  # by key

    def admits(self, key: str) -> bool:
        """Count the action with that key. Returns False instead if it is one too many."""
        now = time.monotonic()
        recent = {each: at for each, at in self._came_at.copy().items() if now - at < 60}
        if key not in recent and len(recent) >= limits.ACTIONS_A_MINUTE:
            return False
        self._came_at = {key: now} | recent  # one that is sent again keeps its first time
        return True


class _Failures:
    """Tells the GM when a page fails.

    Every phone asks again each second, so the same failure is told only once in a while.
    """

    def __init__(self, tell_the_gm: Callable[[str], object]) -> None:
        self._tell_the_gm = tell_the_gm
        self._told_at: dict[str, float] = {}  # by cause

    def report(self, error: Exception) -> None:
        why = error.message if isinstance(error, Refusal) else repr(error)
        if time.monotonic() - self._told_at.get(why, -math.inf) > TOLD_AGAIN_SECONDS:
            self._told_at[why] = time.monotonic()
            message = N_("A player's page failed, so type their lines yourself. The cause: {why}")
            self._tell_the_gm(_(message, why=clean(why)))


def create_app(
    path: Path, reach: Reach = LOCAL, tell_the_gm: Callable[[str], object] = print
) -> Flask:
    """The application that serves the campaign at that path to those within `reach`.

    A token is needed even on this computer, since a proxy can't be detected.
    """
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_ACTION
    public_path = urlsplit(reach.public).path
    if public_path:
        # Answer both with and without that prefix: some proxies strip it, and others don't.
        with_or_without = DispatcherMiddleware(app.wsgi_app, {public_path: app.wsgi_app})
        app.wsgi_app = with_or_without  # type: ignore[method-assign]
    source = Source(path)
    waiting = WaitingRoom(source)
    _add_guards(app, source, reach)
    _add_error_pages(app, source, waiting, _Failures(tell_the_gm), public_path)
    _add_pages(app, source, waiting)
    _add_actions(app, source, reach)
    return app


def _token_asked_for() -> str:
    """The first part of the request's path."""
    return request.path.split("/")[1]


def _add_guards(app: Flask, source: Source, reach: Reach) -> None:
    """Check each request's host and token, and give each response its protective headers."""
    public_name = urlsplit(reach.public).hostname

    @app.before_request
    def admit() -> None:
        if not is_ours(request.headers.get("Host", ""), any_address=reach.lan, public=public_name):
            abort(400)
        source.owner_of(_token_asked_for())  # which raises `EndedLink` if it is nobody's

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _add_error_pages(
    app: Flask, source: Source, waiting: WaitingRoom, failures: _Failures, public_path: str
) -> None:
    """Answer any error in plain words. Slow down a wrong token, and report what is unexpected."""

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        with suppress(Exception):
            source.version()  # to learn the campaign's language
        if isinstance(error, EndedLink):
            was_held_a_moment = waiting.slow_down()
            if not was_held_a_moment:  # too many wrong tokens are being held already
                error = TooManyRequests()
        with speaking(source.language):
            is_expected = isinstance(error, (Declined, EndedLink, HTTPException))
            if not is_expected:
                failures.report(error)
            home = f"{public_path}/{_token_asked_for()}/"
            return _error_response(error, home if isinstance(error, NotFound) else "")


def _add_pages(app: Flask, source: Source, waiting: WaitingRoom) -> None:
    """The routes that only read."""

    @app.get("/<token>")
    def without_its_slash(token: str) -> BaseResponse:
        """Add the slash by a relative redirect. Flask's own would name the host behind a proxy."""
        return redirect(f"{token}/", 308)

    @app.get("/<token>/")
    def live(token: str) -> str:
        view = source.view(token, at_once=True)
        with speaking(view.language):
            return pages.page("live.html", *SCRIPTS, view=view)

    @app.get("/<token>/table")
    def live_part(token: str) -> Response:
        """The page's body, or 204 if X-Shown says that the phone has it already.

        With X-Wait, the request is held until there is something new to show.
        """
        shown = request.headers.get("X-Shown", "")
        if "X-Wait" in request.headers:
            has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
            view = waiting.next_view(token, shown, has_gone)
        else:
            view = source.view(token)
        if shown == view.tag:
            return Response(None, 204, {"X-Shown": view.tag})
        return Response(view.markup, 200, {"X-Shown": view.tag})

    @app.get("/<token>/sheet")
    def sheet(token: str) -> str:
        return source.sheet(token) or abort(404)

    @app.get("/<token>/recap/<int:number>")
    def recap(number: int, token: str) -> str:
        return source.recap(token, number) or abort(404)

    @app.get("/<token>/fonts/<name>")
    @app.get("/<token>/recap/fonts/<name>")
    def font(token: str, name: str) -> Response:
        return fonts.response_for(name)

    @app.get("/<token>/here")
    def here(token: str) -> str:
        """It tells the GM's screen that the pages are served, and counts as nobody's visit."""
        return ""


def _add_actions(app: Flask, source: Source, reach: Reach) -> None:
    """The one route that writes: what a player taps on their own page."""
    recent: dict[int, _RecentActions] = defaultdict(_RecentActions)  # by character

    @app.post("/<token>/act")
    def act(token: str) -> Response:
        who = source.owner_of(token)
        if who == TABLE or not _is_from_our_page(reach.origin):
            abort(403)
        try:
            tap = converter.loads(request.get_data(), Tap)
        except MISSHAPEN:
            abort(400)
        if not recent[who].admits(tap.key):
            abort(429)
        return jsonify(message="", did=source.act(token, tap))


def _error_response(error: Exception, home: str) -> Response:
    """The response to that error: JSON for an action, or else a page, with any link `home`."""
    status, message = _status_and_message(error)
    if request.method == "POST":
        response = jsonify(message=message)
    else:
        page = pages.page("trouble.html", message=message, is_passing=status >= 500, home=home)
        response = Response(page)
    response.status_code = status
    if isinstance(error, EndedLink):  # the header tells this 404 from that of a broken tunnel
        response.headers["X-Ended"] = "yes"
    return response


def _status_and_message(error: Exception) -> tuple[int, str]:
    """What a player is told of that error: never the file's path, nor what is wrong with it."""
    if isinstance(error, Declined):
        return 409, error.message
    if isinstance(error, EndedLink):
        return 404, _(_ENDED)
    status = 503
    if isinstance(error, HTTPException):
        status = error.code or 500
    other = N_("There is no such page.") if status < 500 else _TROUBLES[503]
    return status, _(_TROUBLES.get(status, other), n=limits.NOTE_LENGTH)


def is_ours(host: str, any_address: bool, public: str | None = None) -> bool:
    """Whether a Host header is localhost, the `public` name or, if allowed, any IP address.

    Any other name is someone else's site, pointed here by its DNS.
    """
    if "@" in host:
        return False
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in (*LOOPBACK, public):
            return True
        ipaddress.ip_address(name)  # which raises ValueError for a name
    except ValueError:
        return False
    return any_address


def _is_from_our_page(public: str) -> bool:
    """Whether this request is JSON, sent by a page of our own origin or of the `public` one.

    Even a site that has learnt a link can't send JSON to it: the browser would ask us first.
    """
    own = f"http://{request.headers['Host']}"
    our_origins = (own, public) if public else (own,)
    # A request that lacks either header is given the value that passes.
    is_same_site = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    has_our_origin = request.headers.get("Origin", own) in our_origins
    return request.is_json and is_same_site and has_our_origin
