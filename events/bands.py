"""Events for a party that splits into bands, each with its own place, stock and routine.

The table follows one band at a time. Any other event about the stock, the routine or the place
means the band that is followed.

`eq=in_order` makes two stocks differ if they list their things in another order.
"""

from collections.abc import Iterable

from attrs import field, frozen

from events.base import Event, stored
from events.ids import BandId, CharacterId
from events.ordered import in_order


@frozen
class BandEvent(Event):
    """Something that happened to one band, with its name and members at that time."""

    band: BandId
    name: str  # empty for what is left of the party
    members: tuple[CharacterId, ...]  # alive, and not away


@stored("band_split")
@frozen
class BandSplit(BandEvent):
    """A new band leaves the one followed, with some of its stock, and the table follows it."""

    stock: dict[str, int] = field(eq=in_order)
    left: dict[str, int] = field(eq=in_order)  # the stock of those who stay


@stored("band_followed")
@frozen
class BandFollowed(BandEvent):
    """The table turns to that band."""


@stored("bands_joined")
@frozen
class BandsJoined(BandEvent):
    """That band joins the one followed."""

    stock: dict[str, int] = field(eq=in_order)  # of both together


@stored("meanwhile")
@frozen
class Meanwhile(BandEvent):
    """A marker within one entry: the events after it happen to that band."""

    is_back: bool  # True for the marker that turns back to the band that the table follows


def band_by_band(
    events: Iterable[Event],
) -> tuple[list[Event], list[tuple[Meanwhile, list[Event]]]]:
    """Sort an entry's events by band, at each `Meanwhile`.

    Returns those of the band followed, and then each other band's, with the `Meanwhile` before
    them.
    """
    own: list[Event] = []
    asides: list[tuple[Meanwhile, list[Event]]] = []
    into = own  # the list that the next events go into
    for event in events:
        if not isinstance(event, Meanwhile):
            into.append(event)
        elif event.is_back:
            into = own
        else:
            into = []
            asides.append((event, into))
    return own, asides
