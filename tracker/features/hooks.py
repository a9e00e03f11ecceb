"""Where one feature has its say in another's rule.

A hook is a list of functions. A feature adds one by using the hook as a decorator, and the rule
that owns the hook calls each in turn. A hook's `order` names the functions that are called first,
in that order. Any other follows, by the alphabet.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from events.base import Event
from events.dice import Modifier
from events.registry import Hook, handled_by
from events.ruleset import Nature
from replay.state import Character, State
from tracker.engine.outcome import Outcomes

# The modifiers to a character's roll of one nature, such as physical. The last argument says
# whether penalties count in that roll.
weighs_on_a_roll = Hook[Callable[[State, Character, Nature, bool], Iterable[Modifier]]](
    order="gauge_penalties wound_penalties condition_modifiers load_penalty"
)
# The events that happen by themselves from now up to a given minute. Each has its minute in `at`.
falls_due = Hook[Callable[[State, int], Iterable[Event]]](
    order="conditions_changing healing_and_ending reminders_due left_dying"
)
# The next minute at which a journey stops by itself, if there is one.
ends_a_journey = Hook[Callable[[State], int | None]]()
# What other features add to an event. The rule that makes the event must call `reactions` for it,
# as those for a new scene, a new roll and a changed setting do.
reacts = Hook[Callable[[State, Any], Outcomes]](order="fight_over ending_with_the_scene")


# The kinds of event that a function takes, read from its annotations.
_events_of = cache(partial(handled_by, base=Event))


def reactions(state: State, event: Event) -> Outcomes:
    """What the other features add to that event, such as the end of a fight to a new scene."""
    for react in reacts:
        if isinstance(event, _events_of(react)):
            yield from react(state, event)


def periods(since: int, every: int | None, now: int, count: int) -> range:
    """The next `count` minutes after `now` at which a full period, counted from `since`, ends.

    With since=0, every=60, now=90 and count=2, they are 120 and 180. With no period there are none.
    """
    if not every:
        return range(0)
    periods_past = max(0, (now - since) // every)
    first = since + (periods_past + 1) * every
    return range(first, first + max(0, count) * every, every)
