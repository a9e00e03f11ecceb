"""Events for followers: NPCs who travel and eat with the party.

A follower has gauges such as hunger, a pack that the players see, and a stash that they don't.

`eq=in_order` makes two dicts differ if their keys come in another order.
"""

from attrs import field, frozen
from attrs.validators import ge

from events.base import CharacterEvent, Event, stored
from events.ids import CharacterId
from events.ordered import in_order


@stored("follower_set")
@frozen
class FollowerSet(CharacterEvent):
    """An NPC travels with the party, on these terms. It holds all that the players see of them."""

    appetites: dict[str, int] = field(eq=in_order)  # by gauge: units of supply eaten per point
    capacity: int  # the weight that they can carry
    gauges: dict[str, int] = field(eq=in_order)
    items: dict[str, int] = field(eq=in_order)  # whatever else they held stays secret
    is_new: bool  # or else a follower's terms have changed


@stored("follower_left")
@frozen
class FollowerLeft(CharacterEvent):
    """They are a plain NPC again, with all that they hold."""

    items: dict[str, int] = field(eq=in_order)
    stash: dict[str, int] = field(eq=in_order)


@stored("stash_changed")
@frozen
class StashChanged(CharacterEvent):
    """What a follower holds unknown to the players. No meal takes it, and it weighs nothing."""

    thing: str
    before: int
    after: int = field(validator=ge(0))


@stored("followers_fared")
@frozen(weakref_slot=False)  # which saves memory, since a journey makes thousands
class FollowersFared(Event):
    """A gauge moved, by time or by a meal, for all the followers who had the same value."""

    crowd: tuple[CharacterId, ...]
    gauge: str
    before: int
    after: int
    at: int  # the minute on the game's clock
