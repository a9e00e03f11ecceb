"""`log`: entries as lines, or as JSON."""

from collections.abc import Iterator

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


Setting = tuple[int | None, str]  # a session's number and a place, if there are any


class Whereabouts:
    """The session and the place of entries that are asked for in the story's order."""

    def __init__(self, campaign: Campaign) -> None:
        self._walk, self._renamed = Walk(campaign.story), campaign.state.renamed

    def of(self, line: LogLine) -> Setting:
        if line.status != "active":
            return None, ""
        state = self._walk.after(line.link, line.entry.events).state
        number = state.session.number if state.session.rank else None
        return number, self._renamed.get(state.band.place or Id(0), state.place_name)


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


def entry_line(campaign: Campaign, logged: LogLine, setting: Setting) -> Line:
    entry, status, _link = logged
    voice, (session, place) = campaign.voice, setting
    when = (words.when(entry.clock), "" if session is None else _("S{n}", n=session), place)
    by, gist = made_by(campaign, entry), _gist(voice, entry)
    doubts = _doubts(entry) if status == "active" else ()
    return Line.of(
        (f"#{entry.number}".ljust(4), HEADING),
        (f" {' · '.join(filter(None, when))}  ", QUIET),
        *(Line(f"[{_(MARKS[mark][0])}] ", ALERT) for mark in marks(entry, status)),
        ("[" + _("by {name}", name=by) + "] " if by else "", QUIET),
        (entry.text, "" if status == "active" else "struck"),
        (f" · {gist}" if gist else "", QUIET),
        *(Line(f" · {worded(voice, reason)[0]}", ALERT) for reason in doubts),
    )


def _gist(voice: Voice, entry: Entry) -> str:
    """What the typed line does not show: how a roll went, and whom Impact took to what."""
    is_secret, parts = entry.secret, []
    rolls = sum(isinstance(event, Rolled) for event in entry.events)
    for event in entry.events:
        if gist := gists.get(type(event)):
            text = gist(voice, event)
            if rolls > 1 and isinstance(event, Rolled):
                text = words.labelled(voice.name(event.about[0]), text)
            parts.append(words.marked(text, event.secret and not is_secret))
    joined = words.clauses(parts[:GIST]) if rolls > 1 else ", ".join(parts[:GIST])
    return joined + ("…" if len(parts) > GIST else "")


def entry_json(
    line: LogLine, by: str | None = None, setting: Setting = (None, "")
) -> Iterator[str]:
    """One line of JSON, in pieces: a journey may have very many events."""
    entry = line.entry
    head = {
        "n": entry.number,
        "text": entry.text,
        "status": line.status,
        "secret": entry.secret,
        "by": by,
        "session": setting[0],
        "place": setting[1] or None,
        "day": words.day(entry.clock),
        "time": words.hour(entry.clock),
        "events": [],
    }
    yield orjson.dumps(head).decode().removesuffix("]}")
    for index, (name, _version, payload) in enumerate(map(EVENTS.encode, entry.events)):
        yield f'{"," * bool(index)}{{"type":"{name}",{payload[1:]}'
    yield "]}\n"
