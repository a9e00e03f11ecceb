"""What a line means when it is not a line of play.

A line of play, such as `hit Ana 2`, is understood as a `Request`, and becomes an entry of the
story. Any other is an `Action`: it looks at the story, as `status` does, or changes which entries
are in force, as `undo` does.
"""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec

from attrs import field, frozen

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.request import Request

Arguments = ParamSpec("Arguments")


@frozen
class Action:
    """An understood line that makes no entry of its own."""


@frozen
class Look(Action):
    """An action that only shows something, as `status` does. Most are made by `showing`."""


@frozen
class Display(Look):
    """A look that is only the function that shows it, and what that function is given."""

    show: Callable[..., Iterable[Any]]
    values: tuple[object, ...]
    options: dict[str, object]


def showing(
    show: Callable[Concatenate[Campaign, Arguments], Iterable[Any]],
    *values: Arguments.args,
    **options: Arguments.kwargs,
) -> Look:
    """Return the look whose answer is the lines of `show(campaign, *values, **options)`."""
    return Display(show, values, options)


@frozen
class HoldsALine(Action):
    """An action that holds a line of play, as `fix 3 hit Ana 2` does.

    A `secret` or `force` before it belongs to that line.
    """

    line: str


@frozen
class Preview(HoldsALine):
    """An action that looks at a roll, as `odds` does. A next line of `= DICE` makes it."""

    caption: str = field(default="", kw_only=True)


@frozen
class InTurn(HoldsALine):
    """A line that stands for several `lines`, which are played in turn.

    Its own `line` holds only any `secret` or `force`, which goes before each of them.
    """

    lines: tuple[str, ...]


Understood = Request | Action  # what a grammar returns
