"""Lines that are not entries: they look at the story, or change which entries are in force."""

from attrs import field, frozen

from tracker.engine.request import Request


@frozen
class Action:
    pass


@frozen
class Look(Action):
    """Writes nothing."""


@frozen
class HoldsALine(Action):
    """It holds a line of play, as `fix` does. A prefix before it belongs to that line."""

    line: str


@frozen
class Preview(HoldsALine):
    """It looks at a roll, which a next line of `= DICE` then makes."""

    caption: str = field(default="", kw_only=True)


@frozen
class InTurn(HoldsALine):
    """A line that stands for several. Its own `line` is only the prefixes, which go before each."""

    lines: tuple[str, ...]


Understood = Request | Action
