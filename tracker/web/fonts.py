"""The two typefaces of the pages, which come with Veillée so that they need no network."""

from flask import Response, abort, send_file

from tracker.recap.pages import TEMPLATES

FONTS = ("figtree.woff2", "alegreya.woff2")


def response_for(name: str) -> Response:
    if name not in FONTS:
        abort(404)
    return send_file(TEMPLATES / "vendor" / name, mimetype="font/woff2")
