"""The web routes by which the GM's screen reads a campaign. None of them changes anything.

The `key` in an address picks a campaign, and `desks.at(key)` gives the `Desk` that holds it open. A
depth is a position in the story: depth 3 is just after the third entry (line of play).
"""

import io

from flask import Flask, Response, abort, jsonify, request, send_file

from tracker import limits
from tracker.gm_screen import drawing, evening
from tracker.gm_screen.areas.players import as_seen_by
from tracker.gm_screen.areas.recap import RecapWanted
from tracker.gm_screen.board import Board
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.desks import Desks
from tracker.gm_screen.drawing import Showing
from tracker.gm_screen.panes import PANES, Query
from tracker.gm_screen.wire import query_as
from tracker.i18n import language
from tracker.language.parse import check_length
from tracker.text import clean
from tracker.views.earlier import voice_at
from tracker.voice import Voice, voiced
from tracker.web.links import TABLE


def add_to(app: Flask, desks: Desks) -> None:
    @app.get("/c/<key>/log")
    def log(key: str) -> str:
        """Draw the entries that come `before` a depth, or else those that a search finds.

        A search for `words` comes in batches, `skipping` the matches that are already shown.
        """
        wanted = clean(request.args.get("words", ""))
        with desks.at(key) as desk:
            check_length(wanted)
            if not wanted:
                before = request.args.get("before", type=int)
                return drawing.entries(evening.latest(desk.campaign, before))
            skipping = min(_query().number("skipping"), limits.NUMBER)
            return drawing.entries(evening.found(desk.campaign, wanted, skipping))

    @app.get("/c/<key>/past")
    def past(key: str) -> Response:
        """The whole page, as it stood at a depth."""
        with desks.at(key) as desk:
            depth = min(_query().number("depth"), desk.campaign.story.length)
            voice = _voice_at(desk, depth)
            with voiced(voice.state, language()):
                parts = drawing.parts(desk, voice, query_as(Showing))
            entries = drawing.entries(evening.latest(desk.campaign, depth + 1))
            return jsonify(parts=parts, entries=entries)

    @app.get("/c/<key>/pane/<name>")
    def pane(key: str, name: str) -> str:
        """Draw one named part of the screen, as it is now or else at the `depth` given."""
        draw = PANES.get(name) or abort(404)
        asked = _query()
        with desks.at(key) as desk:
            voice = _voice_at(desk, asked.number("depth", desk.campaign.story.length))
            with voiced(voice.state, language()):
                markup = draw(Board(desk, voice), asked)
        return markup or abort(404)

    @app.get("/c/<key>/seen/<int:who>")
    def seen(key: str, who: int) -> str:
        """Show the GM the page of the player `who`. For any other id, show the table's page."""
        with desks.at(key) as desk:
            matching = [each.id for each in desk.campaign.known.players if each.id == who]
            return as_seen_by(desk, matching[0] if matching else TABLE)

    @app.get("/c/<key>/recap")
    def recap(key: str) -> Response:
        """Send a recap, to be read in the browser or, with `save`, downloaded."""
        wanted = RecapWanted.of(_query())
        with desks.at(key) as desk:
            text = wanted.text(desk.campaign, is_for_the_pane="save" not in request.args)
            name = wanted.file_name(desk.campaign)
        return send_file(
            io.BytesIO(text.encode()),
            mimetype="text/html" if wanted.form == "html" else "text/plain",
            as_attachment="save" in request.args,
            download_name=name,
        )


def _query() -> Query:
    return Query(request.query_string.decode(errors="replace"))


def _voice_at(desk: Desk, depth: int) -> Voice:
    """Return the state after that many entries, with the names by which to word it."""
    story = desk.campaign.story
    if depth >= story.length:
        return desk.campaign.voice
    return voice_at(desk.campaign, story.up_to(story.log.ancestor(story.tip, depth)))
