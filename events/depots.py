"""Events for what the party finds or keeps at a place.

A source gives a supply freely, as a well gives water. A cache is things that were left there.
`fill` is the command that tops the stock up.
"""

from attrs import field, frozen
from attrs.validators import ge

from events.base import Event, stored
from events.ids import Id


@stored("source_set")
@frozen
class SourceSet(Event):
    """A place has a source of that supply, or no longer has one."""

    subject: Id  # a place
    name: str  # the place's
    supply: str
    is_there: bool


@stored("source_found")
@frozen
class SourceFound(SourceSet):
    """They have reached a secret source, or drawn on it, so the players know it now."""


@stored("filled_with_no_source")
@frozen
class FilledWithNoSource(Event):
    """A warning for the GM: `fill` alone has topped up a supply where there is no source of it."""

    supply: str


@stored("measure_set")
@frozen
class MeasureSet(Event):
    """What `fill` brings the stock up to."""

    supply: str
    measure: int


@stored("cached")
@frozen
class Cached(Event):
    """A place's cache has more or fewer of a thing. Another event changes what `holder` has."""

    subject: Id  # a place
    name: str
    thing: str
    before: int
    after: int = field(validator=ge(0))
    holder: Id  # who left or took them: a character, or the party's stock
