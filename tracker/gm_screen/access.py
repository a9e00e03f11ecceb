"""Who may reach the GM's screen, which holds every secret.

Every request must name our own host, come from our own page, and carry the GM's token.

A browser sends a cookie to every port of a host, but only under the cookie's path. So the screen is
served under a path that no other server can guess, and its cookie is kept to that path.
"""

import hmac
import secrets
from functools import partial
from urllib.parse import quote

from flask import Flask, abort, redirect, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.wrappers import Response

from tracker import state_folder
from tracker.i18n import _
from tracker.recap.saving import Drafts
from tracker.refusal import Refusal
from tracker.web.app import is_ours

TOKEN_BYTES = 24
KEPT_SECONDS = 365 * 24 * 3600
COOKIE = "veillee-screen"


def token() -> str:
    """Return the secret that opens the screen, and make it if there is none yet.

    It is kept in the GM's user folder, so that an open page outlasts a restart.
    """
    file = state_folder.path() / "screen-key"
    try:
        if not (file.exists() and file.stat().st_size):
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with Drafts(0o600) as drafts:  # temporary files, which only this user may read
                drafts.write(file, [secrets.token_urlsafe(TOKEN_BYTES)])
                drafts.move_into_place()
        return file.read_text(encoding="ascii")
    except (OSError, ValueError):
        raise Refusal(
            _("The screen's key can't be kept in {path}.", path=file.parent),
            state_folder.way_out(),
        ) from None


def root_of(key: str) -> str:
    """Return the path that the screen is served under, which is a hash of the token `key`.

    Knowing the path lets nobody in, and the token can't be worked out from it.
    """
    return "/" + hmac.new(key.encode(), b"path", "sha256").hexdigest()[:20]


def guard(app: Flask, lan: bool) -> None:
    """Serve the app under its path, and only to the GM. With `lan`, any IP address is ours."""
    key = token()
    mounted = DispatcherMiddleware(app.wsgi_app, {root_of(key): app.wsgi_app})
    app.wsgi_app = mounted  # type: ignore[method-assign]
    app.before_request(partial(_admit, key, lan))


def _admit(key: str, lan: bool) -> Response | None:
    """Refuse a request that is not the GM's. Return None to let it go on to its route.

    A link with `?token=` is redirected and gets a cookie, so the token leaves the address bar.
    """
    if not (is_ours(request.headers.get("Host", ""), any_address=lan) and _is_from_our_page()):
        abort(403)
    given = request.args.get("token", request.cookies.get(COOKIE, ""))
    if not hmac.compare_digest(given.encode(), key.encode()):
        abort(403)
    if "token" not in request.args or request.method != "GET":
        return None
    root = root_of(key)
    response = redirect(root + quote(request.path), 303)
    response.set_cookie(COOKIE, key, KEPT_SECONDS, path=root, httponly=True, samesite="Lax")
    return response


def _is_from_our_page() -> bool:
    """Did the screen's own page send this request, or is the GM only opening a page?

    A browser counts every port of a host as one site, which would let in the players' pages. So the
    very same origin is required. Another site may only link to a page, which changes nothing.
    """
    headers = request.headers
    own_origin = f"http://{headers['Host']}"
    if headers.get("Origin", own_origin) != own_origin:
        return False
    is_visit = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    is_same_origin = headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    # Our scripts send the header `X-Screen`, which a form on another site can't add.
    return is_visit or (is_same_origin and (request.method == "GET" or "X-Screen" in headers))
