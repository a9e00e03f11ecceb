"""Who may reach the screen. It holds every secret, so every route asks the same three things."""

import hmac
import secrets

from flask import abort, redirect, request
from platformdirs import user_state_path
from werkzeug.wrappers import Response

from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal
from tracker.web.app import is_ours

TOKEN_BYTES = 24
KEPT_SECONDS = 365 * 24 * 3600


def token() -> str:
    """It is kept in the GM's user folder, so that an open page outlasts a restart."""
    file = user_state_path("veillee", appauthor=False) / "screen-token"
    try:
        if not (file.exists() and file.stat().st_size):
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with Drafts(0o600) as drafts:
                drafts.write(file, [secrets.token_urlsafe(TOKEN_BYTES)])
                drafts.move_into_place()
        return file.read_text(encoding="ascii")
    except (OSError, ValueError):
        raise Refusal(
            _("The screen's key can't be kept in {path}.", path=file.parent),
            _("Allow writing there, or set XDG_STATE_HOME to another folder."),
        ) from None


def admit(real: str, lan: bool) -> Response | None:
    """Before any route. The link's token is traded for a cookie, and so leaves the address bar."""
    if not (is_ours(request.headers.get("Host", ""), any_address=lan) and _is_from_our_page()):
        abort(403)
    cookie = f"veillee-screen-{request.environ['SERVER_PORT']}"
    given = request.args.get("token", request.cookies.get(cookie, ""))
    if not hmac.compare_digest(given.encode(), real.encode()):
        abort(403)
    if "token" not in request.args or request.method != "GET":
        return None
    response = redirect("/" + request.path.lstrip("/\\"), 303)
    response.set_cookie(cookie, real, KEPT_SECONDS, httponly=True, samesite="Lax")
    return response


def _is_from_our_page() -> bool:
    """A cookie goes to every port, so even the players' pages count as another site.

    Another site may only lead the GM to one of our pages, which changes nothing.
    """
    own, headers = f"http://{request.headers['Host']}", request.headers
    if headers.get("Origin", own) != own:
        return False
    is_visit = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    is_same = headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    return is_visit or (is_same and (request.method == "GET" or "X-Screen" in headers))
