"""What `log` shows of each entry, as a line or as JSON.

An entry is a line that was played. It is "active" unless it has been undone, replaced or dropped.

An entry is flagged if a correction before it has made it break a rule. Its gist is its outcome in a
few words. A `Voice` is a state of the campaign, with the names and terms in which to word it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from events.base import EVENTS
from events.entry import Doubted, Objection
from events.ids import Id
from events.rolls import Rolled
from replay.statuses import Status
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import LogLine, author_of
from tracker.engine.campaign.story import Entry
from tracker.engine.campaign.walk import Walk
from tracker.engine.objections import worded
from tracker.i18n import N_, _
from tracker.views.lines import ALERT, HEADING, QUIET, Line
from tracker.views.wording import gists
from tracker.voice import Voice

# The marks that an entry may bear, each with its English and its French word. A search of the log
# takes either.
MARKS = {
    "undone": (N_("undone"), "annulée"),
    "replaced": (N_("replaced"), "remplacée"),
    "dropped": (N_("dropped"), "supprimée"),
    "secret": (N_("secret"), "secrète"),
    "forced": (N_("forced"), "forcée"),
    "flagged": (N_("flagged"), "signalée"),
}
_NOWHERE = Id(0)  # an id that no place has
GIST_PARTS = 8  # the most outcomes that are shown after an entry's text
_ENTRY_NUMBER = re.compile(r" \(#[0-9]+\)")  # as in "Ana already made an Effort (#12)."


class Setting(NamedTuple):
    """When and where an entry was played."""

    session: int | None = None  # the session's number, if one had begun
    place: str = ""


NO_SETTING = Setting()


class Whereabouts:
    """Finds each entry's setting, by replaying the story. Ask for entries in the story's order."""

    def __init__(self, campaign: Campaign) -> None:
        self._walk = Walk(campaign.story)
        self._renamed = campaign.state.renamed  # today's names, by id

    def of(self, line: LogLine) -> Setting:
        """Return the setting just after an entry. One that is not active has none."""
        if line.status != "active":
            return NO_SETTING
        state = self._walk.after(line.link, line.entry.events).state
        session = state.session.number if state.session.rank else None  # 0 before the first
        place_id = state.band.place or _NOWHERE
        place = self._renamed.get(place_id, state.place_name)
        return Setting(session, place)


def _open_objections(entry: Entry) -> list[Objection]:
    """Return the objections that a correction has raised against an entry.

    There are none once the GM has accepted the entry with `keep`.
    """
    last_event = entry.events[-1] if entry.events else None
    if isinstance(last_event, Doubted) and not last_event.kept:
        return list(last_event.reasons)
    return []


def reasons(voice: Voice, objections: Iterable[Objection]) -> str:
    """Word the rules' objections for the GM's screen, where an entry's number means nothing."""
    messages = [worded(voice, objection)[0] for objection in objections]
    return less_entry_numbers(" ".join(messages))


def less_entry_numbers(text: str) -> str:
    """Return one of our own texts without any "(#12)" in it."""
    return _ENTRY_NUMBER.sub("", text)


def marks(entry: Entry, status: Status) -> list[str]:
    """Return the keys of the `MARKS` that an entry bears."""
    found: list[str] = []
    if status != "active":
        found.append(status)
    if entry.secret:
        found.append("secret")
    if entry.request.force:
        found.append("forced")
    if status == "active" and _open_objections(entry):
        found.append("flagged")
    return found


def made_by(campaign: Campaign, entry: Entry) -> str | None:
    """Name the character whose player made an entry from their phone. None, if the GM made it."""
    author = author_of(campaign, entry.number)
    return None if author is None else campaign.name_of(author)


def entry_line(campaign: Campaign, logged: LogLine, setting: Setting) -> Line:
    """Word an entry for `log`: its number, setting and marks, its text, and what came of it."""
    entry = logged.entry
    voice = campaign.voice
    is_active = logged.status == "active"

    pieces = [
        Line(f"#{entry.number}".ljust(4), HEADING),
        Line(f" {_when_and_where(entry, setting)}  ", QUIET),
    ]
    for mark in marks(entry, logged.status):
        english, _french = MARKS[mark]
        pieces.append(Line(f"[{_(english)}] ", ALERT))

    player = made_by(campaign, entry)
    by_whom = "[" + _("by {name}", name=player) + "] " if player else ""
    pieces.append(Line(by_whom, QUIET))
    pieces.append(Line(entry.text, "" if is_active else "struck"))
    gist = _gist(voice, entry)
    pieces.append(Line(f" · {gist}" if gist else "", QUIET))

    if is_active:
        for objection in _open_objections(entry):
            reason, _way_out = worded(voice, objection)
            pieces.append(Line(f" · {reason}", ALERT))
    return Line.of(*pieces)


def _when_and_where(entry: Entry, setting: Setting) -> str:
    """Join the game time, the session and the place: "day 2, 08:00 · S3 · The ford"."""
    session = "" if setting.session is None else _("S{n}", n=setting.session)
    parts = (words.when(entry.clock), session, setting.place)
    return " · ".join(part for part in parts if part)


def _gist(voice: Voice, entry: Entry) -> str:
    """Sum up what the typed line does not show, such as how a roll went and what a blow cost."""
    is_a_secret_entry = entry.secret
    rolls = [event for event in entry.events if isinstance(event, Rolled)]
    has_several_rolls = len(rolls) > 1
    parts = []
    for event in entry.events:
        word_gist = gists.get(type(event))
        if not word_gist:
            continue
        text = word_gist(voice, event)
        if has_several_rolls and isinstance(event, Rolled):
            roller = event.about[0]
            text = words.labelled(voice.name(roller), text)
        # A secret event is marked, unless the whole entry bears that mark already.
        parts.append(words.marked(text, event.secret and not is_a_secret_entry))

    shown = parts[:GIST_PARTS]
    joined = words.clauses(shown) if has_several_rolls else ", ".join(shown)
    return joined + "…" if len(parts) > GIST_PARTS else joined


def entry_json(
    line: LogLine, by: str | None = None, setting: Setting = NO_SETTING
) -> Iterator[str]:
    """Yield an entry as one line of JSON, in pieces: a journey may have very many events."""
    entry = line.entry
    head = {
        "n": entry.number,
        "text": entry.text,
        "status": line.status,
        "secret": entry.secret,
        "by": by,
        "session": setting.session,
        "place": setting.place or None,
        "day": words.day(entry.clock),
        "time": words.hour(entry.clock),
        "events": [],
    }
    yield orjson.dumps(head).decode().removesuffix("]}")  # which leaves the list of events open
    separator = ""
    for event in entry.events:
        # The payload is a JSON object already. The event's type is put in as its first key.
        name, _version, payload = EVENTS.encode(event)
        other_keys = payload.removeprefix("{")
        yield separator + '{"type":"' + name + '",' + other_keys
        separator = ","
    yield "]}\n"
