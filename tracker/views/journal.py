"""`log`: entries as lines, or as JSON."""

from collections.abc import Iterator
from typing import Any

import orjson
from rich.text import Text

from events.base import EVENTS
from events.entry import Doubted, Objection
from events.frame import SessionStarted
from events.world import PlaceNamed
from replay.statuses import Status
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import author_of
from tracker.engine.campaign.story import Entry
from tracker.engine.objections import worded
from tracker.i18n import N_, _
from tracker.views.screen import ALERT, HEADING, QUIET
from tracker.views.wording import gists
from tracker.voice import Voice

# Each mark, with what finds it in either language.
MARKS = {
    "undone": (N_("undone"), "annulée"),
    "replaced": (N_("replaced"), "remplacée"),
    "dropped": (N_("dropped"), "supprimée"),
    "secret": (N_("secret"), "secrète"),
    "forced": (N_("forced"), "forcée"),
    "flagged": (N_("flagged"), "signalée"),
}
GIST = 8  # parts
NEARBY = 32  # entries, which are quicker to read than a snapshot


def _doubts(entry: Entry) -> Iterator[Objection]:
    for event in entry.events[-1:]:
        if isinstance(event, Doubted) and not event.kept:
            yield from event.reasons


Setting = tuple[int, str]  # a session's number, or 0; and a place, or nothing


class Whereabouts:
    """The session and the place of entries that are asked for in the story's order."""

    def __init__(self, campaign: Campaign) -> None:
        self._story, self._renamed = campaign.story, campaign.state.renamed
        self._depth, self._session, self._place = 0, 0, ""

    def of(self, entry: Entry, status: Status) -> Setting:
        if status != "active":
            return 0, ""
        depth = self._story.depth_of(entry.number)
        if not 0 < depth - self._depth <= NEARBY:
            state, self._depth = self._story.moment(depth - 1).state, depth - 1
            self._session = state.session.number
            self._place = self._renamed.get(state.place or 0, state.place_name)
        between = self._story.entries(self._depth + 1, depth - 1) if depth > self._depth + 1 else ()
        for event in (event for each in (*between, entry) for event in each.events):
            self._session += isinstance(event, SessionStarted)
            if isinstance(event, PlaceNamed) and event.reached:
                self._place = self._renamed.get(event.subject, event.name)
        self._depth = depth
        return self._session, self._place


def marks(entry: Entry, status: Status) -> list[str]:
    found = {
        status: status != "active",
        "secret": entry.secret,
        "forced": entry.request.force,
        "flagged": status == "active" and any(_doubts(entry)),
    }
    return [mark for mark, applies in found.items() if applies]


def made_by(campaign: Campaign, entry: Entry) -> str | None:
    author = author_of(campaign, entry.number)
    return None if author is None else campaign.name_of(author)


def entry_line(campaign: Campaign, entry: Entry, status: Status, setting: Setting) -> Text:
    voice, (session, place) = campaign.voice, setting
    when = (words.when(entry.clock), _("S{n}", n=session) if session else "", place)
    line = Text.assemble(
        (f"#{entry.number}".ljust(4), HEADING), (f" {' · '.join(filter(None, when))}  ", QUIET)
    )
    for mark in marks(entry, status):
        line.append(f"[{_(MARKS[mark][0])}] ", ALERT)
    if by := made_by(campaign, entry):
        line.append("[" + _("by {name}", name=by) + "] ", QUIET)
    line.append(entry.text, "" if status == "active" else "strike")
    if gist := _gist(voice, entry):
        line.append(f" · {gist}", QUIET)
    if status == "active":
        for reason in _doubts(entry):
            line.append(f" {worded(voice, reason)[0]}", ALERT)
    return line


def _gist(voice: Voice, entry: Entry) -> str:
    """What the typed line does not show: how a roll went, and whom Impact took to what."""
    is_secret = entry.secret
    parts = [
        words.marked(gist(voice, event), event.secret and not is_secret)
        for event in entry.events
        if (gist := gists.get(type(event)))
    ]
    return ", ".join(parts[:GIST]) + ("…" if len(parts) > GIST else "")


def entry_json(
    entry: Entry, status: Status, by: str | None = None, setting: Setting = (0, "")
) -> dict[str, Any]:
    rows = map(EVENTS.encode, entry.events)
    return {
        "n": entry.number,
        "text": entry.text,
        "status": status,
        "secret": entry.secret,
        "by": by,
        "session": setting[0] or None,
        "place": setting[1] or None,
        "day": words.day(entry.clock),
        "time": words.hour(entry.clock),
        "events": [{"type": name, **orjson.loads(payload)} for name, _version, payload in rows],
    }
