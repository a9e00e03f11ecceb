"""The tables in which features say how their events are worded, and what their other commands do.

A line of play, such as `note It rains`, is stored as an entry, with the events that it caused. Its
answer is what the GM then reads. A feature registers the wording of an event by using a table as a
decorator:

    @answers
    def noted(voice: Voice, event: Noted) -> Line:
        return Line(event.text)

A `Voice` is a state of the campaign, with the names and terms in which to word it. There are three
kinds of table:

- `ByType[Event, F](Event)` holds one function of type F for each subclass of `Event`. It finds the
  subclass in the function's annotations: `Noted`, above.
- `Hook[F](order="a b")` holds functions that are all called in turn: first the one named `a`, then
  `b`, then any others. Most of those functions are defined in the features' folders.
- `Registry` is a dict that refuses a duplicate key.

A test fails for an event that has no function in `answers`.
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

# Each function words one event, as its part of the entry's answer. None says nothing.
answers = ByType[Event, Callable[[Voice, Any], Line | Iterable[Line] | None]](Event)
# Each function words an event that closes a run of others, and sums that run up. After `wait 8h`,
# the one for time passing is also given the earlier events, such as the meals on the way.
closes = ByType[Event, Callable[[Voice, Any, Sequence[Event]], Iterable[Line]]](Event)
# Each function is given an entry's events, and may word several in one line. The function named
# `one_by_one` gives the lines from `answers`, so the others' lines come before or after those.
answers_together = Hook[Callable[[Voice, Sequence[Event]], Iterable[Line]]](
    order="gauge_lines new_sheets tables_imported withdrawals one_by_one holding_lines alert_lines "
    "all_together follower_lines hidden_names"
)
# Each function ends an answer with what no event states, such as that Ana now carries too much.
# `Surroundings` gives it the entry, and the states just before and just after.
answers_last = Hook[Callable[[Surroundings], Iterable[Line]]](
    order="secret_origin hindered_asks load_lines"
)

# For a forecast of what a wait or a journey would bring: each function gives a few words for one
# event, or "" if it is not worth any.
foretells = ByType[Event, Callable[[Voice, Any], str]](Event)

# In `log`: a few words for what the typed line does not show, such as how a roll went.
gists = ByType[Event, Callable[[Voice, Any], str]](Event)
# Other words that find an event in a search of `log`, such as its command's name. They are given in
# both languages, without accents or capitals.
FOUND_BY = Registry[type[Event], str]()

# An `Action` is a typed line that makes no entry. The next two tables carry out each kind.
# This one is for the commands that only show something, such as `status`.
looks = ByType[Action, Callable[[Campaign, Any], Iterable[Shown | str]]](Action)
# This one is for those that change the story, such as `undo`. Each function is also given the typed
# line, and the dice that Veillée rolls.
amends = ByType[Action, Callable[[Campaign, Any, str, Dice], Iterable[Shown]]](Action)


@looks
def display(campaign: Campaign, look: Display) -> Iterable[Shown | str]:
    """Carry out a `Display`: an action that holds a function to call, and its arguments.

    A simple command returns one, and so needs no class and no function in `looks` of its own.
    """
    return look.show(campaign, *look.values, **look.options)


def answered_with_others(*kinds: type[Event]) -> None:
    """Register, for each of these kinds of event, a wording that says nothing.

    It is for an event that another function sums up, such as a meal on a journey, or that is only
    bookkeeping.
    """
    answers.add(dict.fromkeys(kinds, lambda voice, event: None))


def changed(voice: Voice, who: Id, change: Change, *notes: str) -> Line:
    """Word a number that changed, with any notes in brackets: "Ana: water 3 → 2 (a meal)".

    A terminal prints those words. The GM's screen draws the `Changes` instead.
    """
    name = voice.name(who)
    line = Line(words.annotated(words.labelled(name, change.text), *notes))
    return line.drawn_as(Changes(name, (change,), ", ".join(note for note in notes if note)))
