"""Where features say how their events and their part of the state are told.

A test fails for an event that is missing from `answers`, or from `facts.tells`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.text import Text

from events.base import Event
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.engine.registry import Hook, Table
from tracker.language.actions import Action
from tracker.views.listing import Listing
from tracker.views.screen import Line
from tracker.voice import Voice

Said = Line | Iterable[Line] | None
Json = dict[str, Any]


class Value(NamedTuple):
    """One named value of the state, so that two moments can be compared."""

    label: str
    text: str
    quiet: bool = False  # shown only when it changes
    is_detail: bool = False  # and then only if nothing else has


Values = dict[str, Value]
NOTHING = "–"

# At the prompt: an event's lines in the answer.
answers: Table[type[Event], Callable[[Voice, Any], Said]] = Table()
# An event that closes a run, such as time passing, answers for all that came before it too.
closes: Table[type[Event], Callable[[Voice, Any, Sequence[Event]], Iterable[Line]]] = Table()
# Events that need no line, given the others of their entry.
goes_without_saying: Hook[Callable[[Sequence[Event]], Iterable[Event]]] = Hook()
# After an event's own lines: what it refers to, read from the story.
recalled_in_answer: Table[
    type[Event], Callable[[Campaign, Voice, Any, Sequence[Event]], Iterable[Line]]
] = Table()
# What is said of several events at once, before the single lines or after them.
opens_answer: Hook[Callable[[Voice, Sequence[Event]], Iterable[Line]]] = Hook()
ends_answer: Hook[Callable[[Voice, Sequence[Event]], Iterable[Line]]] = Hook()

# In `log`: what the typed line does not show, and the command that also finds it.
gists: Table[type[Event], Callable[[Voice, Any], str]] = Table()
FOUND_AS: dict[type[Event], str] = {}
FOUND_BY: dict[type[Event], str] = {}  # and other words, folded, in both languages

# The state.
in_status: Hook[Callable[[Voice], Iterable[Listing]]] = Hook()
status_notes: Hook[Callable[[Voice, Character], Iterable[str]]] = Hook()  # under the party's table
scene_notes: Hook[Callable[[Voice], Iterable[str]]] = Hook()
on_sheet: Hook[Callable[[Voice, Character], Iterable[Text | str]]] = Hook()
on_card: Hook[Callable[[Voice, Character], Iterable[str]]] = Hook()  # wounds and the like
carried: Hook[Callable[[Voice, Character], Iterable[str]]] = Hook()
story_values: Hook[Callable[[Voice], Values]] = Hook()
character_values: Hook[Callable[[Voice, Character], Values]] = Hook()
story_json: Hook[Callable[[State], Json]] = Hook()
character_json: Hook[Callable[[State, Character], Json]] = Hook()

# Lines that are no entries. One that amends also gets its text, and the tool's dice.
looks: Table[type[Action], Callable[[Campaign, Any], Iterable[RenderableType]]] = Table()
amends: Table[type[Action], Callable[[Campaign, Any, str, Dice], Iterable[RenderableType]]] = (
    Table()
)


def answered_with_others(*kinds: type[Event]) -> None:
    """These get no line of their own: they are summed up, or are only bookkeeping."""
    answers(*kinds)(lambda voice, event: None)


def counted(label: str, count: int) -> Value:
    return Value(label, str(count), quiet=not count)


def if_any(label: str, text: str) -> Value:
    return Value(label, text or NOTHING, quiet=not text)


def change(voice: Voice, who: int, label: str, *values: int | None, signed: bool = False) -> str:
    """Itzili: Vigueur 11 → 9"""
    show = words.signed if signed else words.number
    was, now = (NOTHING if value is None else show(value) for value in values)
    return words.labelled(voice.name(who), f"{label} {was} → {now}")
