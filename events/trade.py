"""The event for buying and selling. Money is a thing like any other."""

from attrs import frozen

from events.base import Event, stored
from events.ids import CharacterId, Id, characters_among


@frozen
class Counted:
    thing: str
    count: int


@stored("bartered")
@frozen
class Bartered(Event):
    """A purchase or a sale, as a recap tells it. Other events give the new counts."""

    taker: Id  # who made the deal: a character, or the stock
    got: tuple[Counted, ...]
    paid: tuple[Counted, ...]
    is_sale: bool

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return characters_among(self.taker)
