"""A campaign's page, keeping it up to date, and whatever the GM does on it."""

from contextlib import suppress
from typing import Any

from attrs import asdict, frozen
from flask import Flask, Response, jsonify, request

from tracker import notices
from tracker.discord import afar
from tracker.door import once
from tracker.door.listing import tell_of_conflict_copies
from tracker.door.news import TROUBLES
from tracker.gm_screen import answering, drawing, guide
from tracker.gm_screen.areas.table_form import WrittenTable, kept_as_a_file
from tracker.gm_screen.board import TABS
from tracker.gm_screen.buttons import Buttons
from tracker.gm_screen.desk import Desk, Sent
from tracker.gm_screen.desks import Busy, Desks
from tracker.gm_screen.drawing import Showing
from tracker.gm_screen.uploads import kept_upload
from tracker.gm_screen.wire import body_as, query_as
from tracker.language.drafts.draft import Draft
from tracker.language.parse import completions
from tracker.recap import pages
from tracker.text import clean
from tracker.voice import voiced

REMEMBERED = 200  # how many earlier lines the ↑ key can bring back
MOST_COMPLETIONS = 12
SCRIPTS = (
    *pages.files_like("vendor/*.js"),
    "memory.js",
    "courier.js",
    "screen/theme.js",
    "screen/link.js",
    "screen/notices.js",
    "screen/card.js",
    "screen/line.js",
    "screen/taps.js",
    "screen/menus.js",
    "screen/board.js",
    "screen/log.js",
    "screen/curtain.js",
    "screen/keys.js",
    *pages.files_like("screen/areas/*.js"),
    "screen/start.js",
)


@frozen
class Saying:
    """The body of a request: what the GM did, and what the page was showing."""

    sent: Sent
    showing: Showing


def add_to(app: Flask, desks: Desks) -> None:
    _add_routes_for_the_page(app, desks)
    _add_routes_for_lines(app, desks)


def _add_routes_for_the_page(app: Flask, desks: Desks) -> None:
    @app.get("/c/<key>/")
    def page(key: str) -> str:
        with desks.at(key) as desk:
            campaign = desk.campaign
            earlier = campaign.lines_after(max(1, campaign.last.id - REMEMBERED))
            return pages.page(
                "screen/page.html",
                *SCRIPTS,
                name=clean(campaign.path.stem),
                tabs=TABS,
                update=drawing.update(desk, Showing()),
                buttons=Buttons(campaign.voice),
                history=[each.line for each in earlier if each.author is None],  # the GM's own
                is_demo=desk.is_demo,
                first=guide.FIRST,  # the guide's opening chapter
            )

    @app.get("/c/<key>/update")
    def update(key: str) -> Response:
        """The page asks this a few times a second."""
        showing = query_as(Showing)
        try:
            with desks.at(key, waits=False) as desk:
                tell_of_conflict_copies(desk.campaign.path)
                standing = notices.standing(desk.campaign.path)
                news: dict[str, Any] = {}
                if "anyway" in request.args or not _is_current(desk, showing):
                    news = drawing.update(desk, showing)
        except Busy:
            return jsonify(busy=desks.progress)
        # This empties the queue of errors that were met in the background.
        news["troubles"] = [TROUBLES.get() for _trouble in range(TROUBLES.qsize())]
        news["notices"] = [asdict(notice) for notice in standing]
        return jsonify(news)

    @app.post("/c/<key>/dismiss/<notice>")
    def dismiss(key: str, notice: str) -> Response:
        with desks.at(key) as desk:
            notices.dismiss(desk.campaign.path, notice)
        return jsonify({})


def _is_current(desk: Desk, showing: Showing) -> bool:
    return showing.at == desk.campaign.last.id and showing.edition == drawing.edition(desk)


def _add_routes_for_lines(app: Flask, desks: Desks) -> None:
    @app.post("/c/<key>/say")
    def say(key: str) -> Response:
        """A line, a tap, or a reply. It is answered, with whatever the page must draw again."""
        saying = body_as(Saying)
        sent = saying.sent
        with desks.at(key) as desk:
            campaign = desk.campaign
            already_done = once.done_under(campaign, sent.key)
            # The last operation before this line. One that is sent again may be stored already.
            before = already_done.id - 1 if already_done else campaign.last.id
            answer = desk.say(sent)
            afar.tell_what_stays_posted(campaign, before)
            just_tapped = sent.chosen[0] if sent.chosen else ""  # the name of that field
            with voiced(campaign.state):
                reply = answering.answered(desk, answer, before, just_tapped)
            reply["update"] = None
            if saying.showing.at != campaign.last.id:
                reply["update"] = drawing.update(desk, saying.showing)
            return jsonify(reply)

    @app.post("/c/<key>/card")
    def redraw_card(key: str) -> Response:
        """The card with what is typed in its blanks so far. It changes nothing."""
        sent = body_as(Saying).sent
        with desks.at(key) as desk, voiced(desk.campaign.state):
            card = desk.as_typed_so_far(sent)
            return jsonify(answering.asked(desk, card, "") if card else {})

    @app.post("/c/<key>/upload")
    def upload(key: str) -> Response:
        """It only keeps the file, and gives the draft that imports it."""
        with desks.at(key):
            path = kept_upload(request.args.get("name", ""), request.get_data())
            return jsonify(draft=Draft.of("import", file=str(path)).data)

    @app.post("/c/<key>/table")
    def write_a_table(key: str) -> Response:
        """Keep the table of a form as a file, and give the draft that imports it."""
        written = body_as(WrittenTable)
        with desks.at(key) as desk, voiced(desk.campaign.state):
            path = kept_as_a_file(desk.campaign.state, written)
            return jsonify(draft=Draft.of("import", file=str(path)).data)

    @app.get("/c/<key>/completions")
    def complete(key: str) -> Response:
        """What may come next in the Line box, and how many of its letters are already typed."""
        begun = 0
        options: list[str] = []
        with suppress(Busy), desks.at(key, waits=False) as desk:
            begun, options = completions(request.args.get("text", ""), desk.campaign.state)
        return jsonify(begun=begun, options=options[:MOST_COMPLETIONS])
