"""Lines that are not entries: they look at the story, or change which entries are in force."""

from attrs import frozen

from tracker.rules.requests import Request, Roll


@frozen
class Action:
    pass


Understood = Request | Action


@frozen
class Undo(Action):
    extent: int | str  # a count, scene or session


@frozen
class Redo(Action):
    pass


@frozen
class Restore(Action):
    entry: int
    later: int  # lines typed since that entry


@frozen
class Rewrite(Action):
    """`fix` or `insert`. The new line is read later, in the state that it will meet."""

    inserts: bool
    entry: int
    line: str


@frozen
class Drop(Action):
    first: int
    last: int


@frozen
class Keep(Action):
    first: int
    last: int


@frozen
class Reveal(Action):
    entry: int


@frozen
class Look(Action):
    """Writes nothing."""


@frozen
class Status(Look):
    who: tuple[int, ...]


@frozen
class At(Look):
    entry: int
    later: int


@frozen
class ShowStoriesLeft(Look):
    pass


@frozen
class ShowLog(Look):
    words: str


@frozen
class Why(Look):
    who: int | None  # None for a supply
    fact: str
    everything: bool


@frozen
class ShowRecap(Look):
    session: int | str | None
    full: bool
    gm: bool


@frozen
class Previously(Look):
    pass


@frozen
class ShowOdds(Look):
    roll: Roll
    line: str  # the same roll, as the line that would make it
    caption: str = ""


@frozen
class ShowForecast(Look):
    minutes: int | None


@frozen
class ShowRules(Look):
    pass


@frozen
class ShowRoutine(Look):
    pass


@frozen
class ShowStock(Look):
    pass


@frozen
class Help(Look):
    command: str | None


@frozen
class Quit(Look):
    pass
