"""The tables in which features say how their events are worded, and what their other commands do.

Each table is also a decorator. A `ByType` table files a function under the class that it is
declared to take. A `Hook` calls all of its functions in turn, in the order of the names given.

A test fails for an event that is missing from `answers`, or from `facts.tells`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from events.base import Event
from events.ids import Id
from events.registry import ByType, Hook, Registry
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.language.actions import Action, Display
from tracker.views.lines import Line, Shown
from tracker.views.parts import Change, Changes
from tracker.views.surroundings import Surroundings
from tracker.voice import Voice

# An event's lines in the answer to the line that caused it.
answers = ByType[Event, Callable[[Voice, Any], Line | Iterable[Line] | None]](Event)
# The lines of an event that also answers for all those before it, which it is given. Time passing
# does: it sums up the meals and the hunger on the way.
closes = ByType[Event, Callable[[Voice, Any, Sequence[Event]], Iterable[Line]]](Event)
# Lines about several of an entry's events together. `one_by_one` gives the lines of `answers`.
answers_together = Hook[Callable[[Voice, Sequence[Event]], Iterable[Line]]](
    "gauge_lines new_sheets tables_imported withdrawals one_by_one holding_lines alert_lines "
    "all_together follower_lines hidden_names"
)
# What an entry led to that no event states, such as a new load. These lines end its answer.
answers_last = Hook[Callable[[Surroundings], Iterable[Line]]](
    "secret_origin hindered_asks load_lines"
)

# In a forecast: a few words for an event that time will bring, or "" if it is not worth any.
foretells = ByType[Event, Callable[[Voice, Any], str]](Event)

# In `log`: a few words for what the typed line does not show, such as how a roll went.
gists = ByType[Event, Callable[[Voice, Any], str]](Event)
# Other words that find an event in a search of `log`, such as its command's name. They are given in
# both languages, without accents or capitals.
FOUND_BY = Registry[type[Event], str]()

# Commands that only show something, such as `status`.
looks = ByType[Action, Callable[[Campaign, Any], Iterable[Shown | str]]](Action)
# Commands that write to the campaign but make no entry, such as `undo`. Each function is also given
# the typed line, and the tool's dice.
amends = ByType[Action, Callable[[Campaign, Any, str, Dice], Iterable[Shown]]](Action)


@looks
def display(campaign: Campaign, look: Display) -> Iterable[Shown | str]:
    """Carry out a command whose grammar named the function that shows it."""
    return look.show(campaign, *look.values, **look.options)


def answered_with_others(*kinds: type[Event]) -> None:
    """Declare that these events get no line of their own: they are summed up, or bookkeeping."""
    answers.add(dict.fromkeys(kinds, lambda voice, event: None))


def changed(voice: Voice, who: Id, change: Change, *notes: str) -> Line:
    """Word a number that changed, with any notes in brackets: "Ana: water 3 → 2 (a meal)"."""
    name = voice.name(who)
    line = Line(words.annotated(words.labelled(name, change.text), *notes))
    return line.drawn_as(Changes(name, (change,), ", ".join(note for note in notes if note)))
