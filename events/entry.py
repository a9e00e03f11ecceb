"""The events that the engine may add to any entry, which is a numbered line of play."""

from attrs import Factory, frozen

from events.base import Event, stored
from events.dice import Modifier
from events.ids import CharacterId, EntryId


@stored("captioned")
@frozen
class Captioned(Event):
    """What the entry was about, in the GM's words."""

    text: str


@stored("nothing_changed")
@frozen
class NothingChanged(Event):
    """A line with no effect is still an entry. It can be undone, or gain one after a correction."""


@frozen
class Objection:
    """What a rule has against a line: a code and its figures, to be worded in any language."""

    rule: str  # the code
    who: CharacterId | None = None
    values: dict[str, int | str] = Factory(dict)
    modifiers: tuple[Modifier, ...] = ()


@stored("forced")
@frozen
class Forced(Event):
    """The GM typed `force`, and so overrode these objections."""

    overridden: tuple[Objection, ...]


@stored("doubted")
@frozen
class Doubted(Event):
    """After a correction, this entry would no longer be played as it was."""

    entry: EntryId
    reasons: tuple[Objection, ...]
    kept: bool  # the GM has accepted it with `keep`, so it is no longer flagged
