"""The tables in which features give the engine their deciders, and a few related functions.

Each table is a decorator. `@decides` files a function under the kind of request that it is declared
to take.

A request is a typed line once it is understood, and a decider is the rule that turns it into
events. A correction, such as `fix 3`, works every later line out again.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from events.base import Event
from events.ids import CharacterId
from events.registry import ByType, Hook
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.request import Request

if TYPE_CHECKING:
    from tracker.engine.campaign.story import Story

Decider = Callable[[State, Any, Dice], Outcomes]
Stands = Callable[[State, Any, Sequence[Event]], Outcomes]
Refit = Callable[[State, Any, Sequence[Event]], Request]
E = TypeVar("E", bound=Event)


# The rule for each kind of request: state, request and dice in; events and objections out.
decides = ByType[Request, Decider](Request)
# In a correction, most lines are simply decided again. One whose outcome must stand as it was
# played, such as a roll, has a function here instead, which is given the entry's stored events.
stands = ByType[Request, Stands](Request)
# For `fix`: the new request, with what it keeps of the entry that it replaces, such as its dice.
refits = ByType[Request, Refit](Request)
# For a line that needs something no longer in the state, as `back` needs a dismissed sheet: the
# request, completed from the story.
recalls = ByType[Request, Callable[["Story", State, Any], Request]](Request)
# For a kind of line that players may play: whether that player may play this one.
permits = ByType[Request, Callable[[State, Any, CharacterId], bool]](Request)


# Extra events at the end of any public line, given the state before it and the line's own events.
# `order` names the functions that are registered here, in the order in which they run.
closes_a_line = Hook[Callable[[State, Request, Sequence[Event]], Iterable[Event]]](
    order="reinforcements left_out_of_a_group"
)


def recalled(story: "Story", state: State, request: Request) -> Request:
    """The request, completed from the story if its kind has a function in `recalls`."""
    recall = recalls.get(type(request))
    return recall(story, state, request) if recall else request


def first(kind: type[E], events: Sequence[Event]) -> E | None:
    """The first of the events that is of that kind, if any is."""
    for event in events:
        if isinstance(event, kind):
            return event
    return None


def no_dice(sides: int) -> int:
    """The dice that a decider is given in a correction, where nothing may be rolled."""
    raise AssertionError("working an entry out again must roll no die")
