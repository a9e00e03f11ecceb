"""`log`: entries as lines, or as JSON."""

from collections.abc import Iterator
from typing import Any

import orjson
from rich.text import Text

from events.base import EVENTS
from events.entry import Doubted, Objection
from replay.statuses import Status
from tracker import words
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


def _doubts(entry: Entry) -> Iterator[Objection]:
    for event in entry.events[-1:]:
        if isinstance(event, Doubted) and not event.kept:
            yield from event.reasons


def marks(entry: Entry, status: Status) -> list[str]:
    found = {
        status: status != "active",
        "secret": entry.secret,
        "forced": entry.request.force,
        "flagged": status == "active" and any(_doubts(entry)),
    }
    return [mark for mark, applies in found.items() if applies]


def entry_line(entry: Entry, status: Status, voice: Voice) -> Text:
    line = Text.assemble(
        (f"#{entry.number}".ljust(4), HEADING), (f" {words.when(entry.clock)}  ", QUIET)
    )
    for mark in marks(entry, status):
        line.append(f"[{_(MARKS[mark][0])}] ", ALERT)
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


def entry_json(entry: Entry, status: Status, by: str | None = None) -> dict[str, Any]:
    rows = map(EVENTS.encode, entry.events)
    return {
        "n": entry.number,
        "text": entry.text,
        "status": status,
        "secret": entry.secret,
        "by": by,
        "day": words.day(entry.clock),
        "time": words.hour(entry.clock),
        "events": [{"type": name, **orjson.loads(payload)} for name, _version, payload in rows],
    }
