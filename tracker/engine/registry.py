"""Where features hand the engine their deciders, and offer each other hooks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from events.base import Event
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.request import Request

if TYPE_CHECKING:
    from tracker.engine.campaign.story import Story

Decider = Callable[[State, Any, Dice], Outcomes]
Stands = Callable[[State, Any, Sequence[Event]], Outcomes]
Refit = Callable[[State, Any, Sequence[Event]], Request]
F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
E = TypeVar("E", bound=Event)


class Table(dict[K, F]):
    """Functions, each for some kinds of thing. Called, it is the decorator that adds one."""

    def __call__(self, *kinds: K) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.update(dict.fromkeys(kinds, function))
            return function

        return register


class Hook(Generic[F]):
    """Functions that all get their turn, by rank. Called, it is the decorator that adds one."""

    def __init__(self) -> None:
        self._ranked: list[tuple[int, F]] = []

    def __call__(self, rank: int) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._ranked = sorted([*self._ranked, (rank, function)], key=lambda pair: pair[0])
            return function

        return register

    def __iter__(self) -> Iterator[F]:
        return (function for _rank, function in self._ranked)


# State, request and dice in; events and objections out.
decides: Table[type[Request], Decider] = Table()
# For a line that chance or the moment decided: how it stands as played, given its earlier events.
# Any other line is simply decided again.
stands: Table[type[Request], Stands] = Table()
# For `fix`: the new request, with what it keeps of the entry that it replaces, such as its dice.
refits: Table[type[Request], Refit] = Table()


# For a line that needs what the present has let go: the request, with that read from the story.
recalls: Table[type[Request], Callable[["Story", State, Any], Request]] = Table()


# For a kind of line that players may play: whether that player may play this one.
permits: Table[type[Request], Callable[[State, Any, int], bool]] = Table()


# What any public line brings besides, given the state before it and all of its own events.
closes_a_line: Hook[Callable[[State, Request, Sequence[Event]], Iterable[Event]]] = Hook()


def recalled(story: "Story", state: State, request: Request) -> Request:
    recall = recalls.get(type(request))
    return recall(story, state, request) if recall else request


def first(kind: type[E], events: Sequence[Event]) -> E | None:
    return next((event for event in events if isinstance(event, kind)), None)


def no_dice(sides: int) -> int:
    raise AssertionError("working an entry out again must roll no die")
