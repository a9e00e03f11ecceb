"""The live page's routes, and who may reach them."""

import hmac
import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _, language, speaking
from tracker.recap import pages
from tracker.recap.build import Options, build_recap
from tracker.refusal import Refusal
from tracker.voice import voiced
from tracker.web.table import Table, table

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Source:
    """The campaign, opened read-only for each request and closed again at once."""

    def __init__(self, path: Path) -> None:
        self._path, self._turn = path, Lock()
        self._latest: tuple[str, Table] | None = None  # by the log's checksum
        self.language = language()  # the campaign's, as last read

    @contextmanager
    def campaign(self) -> Iterator[Campaign]:
        # One at a time: closing any handle on a file drops the whole process's locks on it.
        with self._turn, Campaign.open(self._path, "read_only") as campaign:
            yield campaign

    def table(self) -> Table:
        """Built again only when something has been written."""
        with self.campaign() as campaign:
            if self._latest is None or self._latest[0] != campaign.last.checksum:
                self.language = campaign.known.language
                with voiced(campaign.known):
                    self._latest = campaign.last.checksum, table(campaign)
            return self._latest[1]


def create_app(path: Path, token: str | None = None) -> Flask:
    """With a token, every path begins with it, and the Host may be any IP address."""
    app, source = Flask(__name__, static_folder=None), Source(path)
    root = f"/{token}" if token else ""

    @app.before_request
    def admit() -> None:
        if not _is_ours(request.headers.get("Host", ""), any_address=token is not None):
            abort(400)
        given = request.path.split("/")[1]
        if token and not hmac.compare_digest(given.encode(), token.encode()):
            abort(404)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(Refusal)
    def unavailable(refusal: Refusal) -> Response:
        """The players are not told the file's path, nor its troubles."""
        with speaking(source.language):
            waiting = _("Waiting for the GM's computer…")
        return Response(waiting, 503, {"Refresh": "2"}, mimetype="text/plain")

    @app.errorhandler(404)
    def not_found(error: Exception) -> Response:
        with speaking(source.language):
            return Response(_("There is no such page."), 404, mimetype="text/plain")

    @app.get(f"{root}/")
    def live() -> str:
        with voiced((current := source.table()).known):
            return pages.page("live.html", "live.js", table=current)

    @app.get(f"{root}/table")
    def live_part() -> str:
        with voiced((current := source.table()).known):
            return pages.render("table.html", table=current)

    @app.get(f"{root}/recap/<int:number>")
    def recap(number: int) -> str:
        if number not in (current := source.table()).sessions:
            abort(404)
        with voiced(current.known), source.campaign() as campaign:
            built = build_recap(campaign, number, Options(replayable=True))
            return "".join(pages.html(built, home="../"))

    return app


def _is_ours(host: str, any_address: bool) -> bool:
    """A name other than localhost is someone else's site, pointed here by its DNS."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (
            name in LOOPBACK or (any_address and bool(ipaddress.ip_address(name)))
        )
    except ValueError:
        return False
