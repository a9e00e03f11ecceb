"""Outside a campaign: the list of them, a new one, another file, backups, the guide, and Quit.

`desks` holds the campaigns that are open, and `desks.turn` is a lock that requests take in turn.
The shelf is this computer's list of campaigns. A campaign's key stands for it in an address.
"""

from urllib.parse import urlencode

from attrs import field, frozen
from attrs.validators import in_, max_len
from flask import Flask, Response, abort, jsonify, request, send_file

from tracker import limits, shelf
from tracker.door.listing import ListedCampaign, backups_of, listed
from tracker.door.starting import games
from tracker.games import DEFAULT_GAME, FOLDERS
from tracker.gm_screen import browsing, guide
from tracker.gm_screen.desks import Desks
from tracker.gm_screen.wire import body_as
from tracker.i18n import LANGUAGES, _, speaking
from tracker.recap import pages
from tracker.text import clean

SCRIPTS = ("screen/theme.js", "screen/home.js")
OPENED_AT_ONCE = 5  # campaigns. Older ones are listed by name, until the page asks for the rest


@frozen
class NewCampaign:
    language: str = field(validator=in_(LANGUAGES))
    name: str = field(default="", validator=max_len(limits.NAME_LENGTH))
    game: str = field(default=DEFAULT_GAME, validator=in_(FOLDERS))


@frozen
class Chosen:
    """A file or a folder."""

    language: str = field(validator=in_(LANGUAGES))
    path: str


def add_to(app: Flask, desks: Desks) -> None:
    _add_routes_for_the_list(app, desks)
    _add_routes_for_other_files(app, desks)
    _add_routes_for_quitting(app, desks)
    _add_routes_for_the_guide(app)


def _language_asked(desks: Desks) -> str:
    asked = request.args.get("lang", "")
    return asked if asked in LANGUAGES else desks.language


def _rows(shelved: list[shelf.Shelved], opened: int) -> list[tuple[str, ListedCampaign]]:
    """Each campaign's key, and what the list says of it. Only the first few files are opened."""
    return [(shelf.key_of(each.shelved.path), each) for each in listed(shelved, opened)]


def _add_routes_for_the_list(app: Flask, desks: Desks) -> None:
    @app.get("/")
    def home() -> str:
        shelved = shelf.shelved()
        tongue = _language_asked(desks)
        if not shelved and "lang" not in request.args:  # a first visit: the browser's language
            tongue = request.accept_languages.best_match(LANGUAGES, tongue)
        with desks.turn, speaking(tongue):
            return pages.page(
                "screen/home.html",
                *SCRIPTS,
                campaigns=_rows(shelved, OPENED_AT_ONCE),
                has_older_ones=len(shelved) > OPENED_AT_ONCE,
                games=games(),
                first=guide.FIRST,
            )

    @app.get("/campaigns")
    def every_campaign() -> str:
        shelved = shelf.shelved()
        with desks.turn, speaking(_language_asked(desks)):
            return pages.render("screen/campaigns.html", campaigns=_rows(shelved, len(shelved)))

    @app.post("/new")
    def new() -> Response:
        wanted = body_as(NewCampaign)
        name = clean(wanted.name)
        if not name:
            abort(400)
        return jsonify(url=f"c/{desks.new(name, wanted.game, wanted.language)}/")

    @app.post("/demo")
    def demo() -> Response:
        # Of the request's body, only the language is used.
        return jsonify(url=f"c/{desks.new_demo(body_as(NewCampaign).language)}/")


def _add_routes_for_other_files(app: Flask, desks: Desks) -> None:
    @app.get("/open")
    def browse() -> str:
        with speaking(_language_asked(desks)):
            folder = browsing.folder_at(request.args.get("folder", ""))
            places = browsing.starting_points()
            return pages.page("screen/open.html", *SCRIPTS, folder=folder, places=places)

    @app.post("/open")
    def open_() -> Response:
        chosen = body_as(Chosen)
        with speaking(chosen.language):
            path = browsing.path_of(chosen.path)
            if path.is_dir():
                query = urlencode({"lang": chosen.language, "folder": path})
                return jsonify(url=f"{request.script_root}/open?{query}")
            return jsonify(url=f"{request.script_root}/c/{desks.take_in(path)}/")

    @app.get("/c/<key>/backups")
    def backups(key: str) -> str:
        """The campaign itself is not opened, since it may be damaged."""
        with desks.turn, speaking(_language_asked(desks)):
            path = desks.path_of(key)
            name = clean(path.stem)
            return pages.page("screen/backups.html", *SCRIPTS, name=name, backups=backups_of(path))


def _add_routes_for_quitting(app: Flask, desks: Desks) -> None:
    @app.get("/quit")
    def ask_to_quit() -> str:
        with speaking(_language_asked(desks)):
            return pages.page("screen/quit.html", *SCRIPTS)

    @app.post("/quit")
    def quit_() -> Response:
        """Whatever is being stored is finished first."""
        with desks.turn, speaking(body_as(NewCampaign).language):
            response = jsonify(done=_("Veillée has stopped. You can close this page."))
        response.call_on_close(desks.have_quit.set)
        return response


def _add_routes_for_the_guide(app: Flask) -> None:
    @app.get("/guide/<tongue>/<name>")
    def guide_page(tongue: str, name: str) -> Response | str:
        path = guide.file_of(tongue, name) or abort(404)
        if path.suffix == ".png":
            return send_file(path)
        with speaking(tongue):
            return pages.page(
                "screen/guide.html",
                "screen/theme.js",
                name=name,
                titles=guide.titles(tongue),
                text=guide.drawn(path),
            )
