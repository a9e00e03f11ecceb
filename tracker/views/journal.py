"""`log`: entries as lines or as JSON, and finding them by a few words."""

import re
from collections.abc import Iterator
from typing import Any

import orjson
from rich.text import Text

from events import frame, harm, rolls, survival
from events.base import EVENTS, CharacterEvent
from replay.state import State
from tracker import words
from tracker.campaign.story import Entry
from tracker.i18n import N_, _
from tracker.rules.games import GAMES
from tracker.rules.objections import wording
from tracker.text import fold
from tracker.views import rolls as roll_words
from tracker.views.screen import ALERT, HEADING, QUIET
from tracker.words import NameOf

# Each mark, with what finds it in either language.
_MARKS = {
    "undone": (N_("undone"), "annulée"),
    "replaced": (N_("replaced"), "remplacée"),
    "dropped": (N_("dropped"), "supprimée"),
    "secret": (N_("secret"), "secrète"),
    "forced": (N_("forced"), "forcée"),
    "flagged": (N_("flagged"), "signalée"),
}
GIST = 8  # parts


def _doubts(entry: Entry) -> Iterator[frame.Objection]:
    for event in entry.events[-1:]:
        if isinstance(event, frame.Doubted) and not event.kept:
            yield from event.reasons


def marks(entry: Entry, status: str) -> list[str]:
    found = {
        status: status != "active",
        "secret": entry.secret,
        "forced": entry.request.force,
        "flagged": status == "active" and any(_doubts(entry)),
    }
    return [mark for mark, applies in found.items() if applies]


def entry_line(entry: Entry, status: str, state: State, name_of: NameOf) -> Text:
    line = Text.assemble(
        (f"#{entry.number}".ljust(4), HEADING), (f" {words.when(entry.clock)}  ", QUIET)
    )
    for mark in marks(entry, status):
        line.append(f"[{_(_MARKS[mark][0])}] ", ALERT)
    line.append(entry.text, "" if status == "active" else "strike")
    if gist := _gist(entry, state, name_of):
        line.append(f" · {gist}", QUIET)
    if status == "active":
        for reason in _doubts(entry):
            line.append(f" {wording(reason, name_of)[0]}", ALERT)
    return line


def _gist(entry: Entry, state: State, name_of: NameOf) -> str:
    """What the typed line does not show: how a roll went, and whom Impact took to what."""
    game, parts = GAMES[state.game], []
    for event in entry.events:
        if isinstance(event, rolls.Rolled):
            if any(side.throw.by == "tool" for side in event.sides):
                parts.append(" / ".join(roll_words.throw_text(game, side) for side in event.sides))
            parts.append(roll_words.verdict_text(game, event, name_of))
        elif isinstance(event, (rolls.DiceThrown, rolls.AmountRolled)):
            parts.append(roll_words.dice_text(event))
        elif isinstance(event, (harm.ImpactTaken, harm.VigueurRegained)):
            parts.append(f"{name_of(event.who)} {event.before} → {event.after}")
    return ", ".join(parts[:GIST]) + ("…" if len(parts) > GIST else "")


def entry_json(entry: Entry, status: str) -> dict[str, Any]:
    rows = map(EVENTS.encode, entry.events)
    return {
        "n": entry.number,
        "text": entry.text,
        "status": status,
        "secret": entry.secret,
        "day": words.day(entry.clock),
        "time": words.hour(entry.clock),
        "events": [{"type": name, **orjson.loads(payload)} for name, _version, payload in rows],
    }


def search_terms(typed: str) -> list[str]:
    """Case, accents and punctuation make no difference."""
    return re.sub(r"[^\w\s\u0900-\u0e7f]|_", " ", fold(typed)).split()


def matches(terms: list[str], entry: Entry, status: str, kinds: list[str], name_of: NameOf) -> bool:
    """Each term must begin a word of the line, of a name in it, or of what kind of entry it is."""
    sources = [str(entry.number), entry.text, *kinds, *map(name_of, _concerned(entry))]
    sources += [word for mark in marks(entry, status) for word in _MARKS[mark]]
    found = search_terms(" ".join(sources))
    found += ["".join(search_terms(word)) for source in sources for word in source.split()]
    return all(
        any(word.startswith(term) or (not term.isascii() and term in word) for word in found)
        for term in terms
    )


def _concerned(entry: Entry) -> set[int]:
    """The characters in an entry. Ticks and routine meals concern nobody in particular."""
    passes_time = any(isinstance(event, survival.TimePassed) for event in entry.events)
    who = getattr(entry.request, "who", ())
    found = {who} if isinstance(who, int) else set(getattr(who, "ids", ()))
    for event in entry.events:
        if isinstance(event, rolls.Rolled):
            found.update(side.pool.who for side in event.sides)
        elif isinstance(event, survival.TimePassed):
            found.update(event.sleepers)
        elif isinstance(event, CharacterEvent) and not (
            passes_time and isinstance(event, survival.GaugeMoved)
        ):
            found.add(event.who)
    return found
