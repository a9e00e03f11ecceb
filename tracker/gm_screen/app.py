"""The screen's web app: who is let in, its routes, and what an error looks like."""

from functools import partial

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from tracker import limits
from tracker.gm_screen import access, areas
from tracker.gm_screen.desks import Desks
from tracker.gm_screen.routes import home, looking, playing, sheets
from tracker.i18n import _, speaking
from tracker.recap import pages
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.web import fonts
from tracker.web.app import HEADERS


def create_app(desks: Desks, lan: bool = False) -> Flask:
    """Build the app. `desks` holds the open campaigns, and `lan` lets in the local network."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.IMPORT_BYTES
    access.guard(app, lan)
    app.register_error_handler(Exception, partial(_error_response, desks))

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS | {"Content-Security-Policy": "frame-ancestors 'self'"})
        return response

    # Pages name their fonts by a relative address, so the fonts are served under every path.
    @app.get("/fonts/<name>")
    @app.get("/<path:_page>/fonts/<name>")
    def font(name: str, _page: str = "") -> Response:
        return fonts.response_for(name)

    areas.load()
    home.add_to(app, desks)
    playing.add_to(app, desks)
    looking.add_to(app, desks)
    sheets.add_to(app, desks)
    return app


def _error_response(desks: Desks, error: Exception) -> Response:
    """An error, as JSON for the page's script or else as a page.

    A visitor who is not admitted (403) is told only so, and gets no link to the campaigns.
    """
    with speaking(desks.language):
        status = _status_of(error)
        message = clean(_message_for(error, status)).replace("`", "")
        if "X-Screen" in request.headers:  # the page's script sends that header
            response = jsonify(message=message)
        else:
            page = pages.page(
                "trouble.html",
                message=message,
                is_passing=False,  # True would have the page reload by itself
                home="" if status == 403 else f"{request.script_root}/",
                back=_("Your campaigns"),
            )
            response = Response(page)
    response.status_code = status
    return response


def _status_of(error: Exception) -> int:
    if isinstance(error, Refusal):
        return 409
    if isinstance(error, HTTPException) and error.code:
        return error.code
    return 500


def _message_for(error: Exception, status: int) -> str:
    if isinstance(error, Refusal):
        return f"{error.message} {error.hint}"
    if status == 403:
        return _("This is the GM's screen. Open it by the link that `veillee screen` prints.")
    if status == 413:
        return _("That is over the limit of {n} MB.", n=limits.IMPORT_BYTES // 1_000_000)
    if status < 500:
        return _("That was not understood. Load the page again.")
    return _("Something failed, and nothing more was stored. The cause: {why}", why=repr(error))
