"""Folds for the countdowns that are running, which the GM calls clocks: a ritual, a pursuit.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. Countdowns are filed by `bare` name, which has no capitals or accents.
"""

from typing import TYPE_CHECKING

from attrs import define

from events.clocks import ClockMoved, ClockRemoved, ClockSet
from events.ids import EntryId
from replay.projection import folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class Clock:
    """A countdown of `size` parts, of which some are `filled`."""

    entry: EntryId  # that first made it
    name: str
    size: int
    filled: int
    every: int | None  # the minutes that it takes to fill a part by itself, if it does
    since: int  # the minute from which its periods count
    text: str
    secret: bool


@folds
def clock_set(state: "State", event: ClockSet) -> None:
    state.countdowns[bare(event.name)] = Clock(
        entry=event.entry,
        name=event.name,
        size=event.size,
        filled=event.filled,
        every=event.every,
        since=state.clock if event.since is None else event.since,  # `state.clock` is the time
        text=event.text,
        secret=event.secret,
    )


@folds
def clock_moved(state: "State", event: ClockMoved) -> None:
    if clock := state.countdowns.get(bare(event.name)):
        clock.filled = event.after


@folds
def clock_removed(state: "State", event: ClockRemoved) -> None:
    state.countdowns.pop(bare(event.name), None)
