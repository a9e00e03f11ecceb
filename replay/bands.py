"""Bands, and the folds that split and join them.

A band is those who share a place, a stock of supplies and a daily routine. A campaign starts with
one, and gets more when the party splits. The table follows one at a time: `state.band`.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A pack is a count of things by name. A cache is the things that are kept at a
place.
"""

from copy import deepcopy
from typing import TYPE_CHECKING

from attrs import Factory, define

from events.bands import BandFollowed, BandsJoined, BandSplit, Meanwhile
from events.ids import FIRST_BAND, BandId, CharacterId, Id
from events.routes import Road
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State

Pack = dict[str, int]  # how many of each thing a holder has


@define
class Use:
    """What the routine takes of a thing: wages, torches or fodder."""

    count: int
    hours: tuple[int, ...]  # the minutes of the day at which it takes `count`


@define
class Band:
    id: BandId
    name: str = ""  # the first has none
    members: list[CharacterId] = Factory(list)  # its player characters and its followers
    stock: Pack = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)  # the hours of each meal, and of sleep
    meal_limits: dict[str, int] = Factory(dict)  # on short rations: the most that a meal gives
    uses: dict[str, Use] = Factory(dict)  # by thing
    measures: Pack = Factory(dict)  # what `fill` brings each supply up to
    most: Pack = Factory(dict)  # the most of each thing that the stock has ever held
    place: Id | None = None  # the last place that it was at
    has_travelled: bool = False  # since it reached `place`, so it is no longer there
    moved_at: int = 0  # the minute at which it last travelled, if that was by no route
    came_in_secret: bool = False  # the players don't know that it came to `place`
    seen_at: Id | None = None  # where the players believe that it is
    road: Road | None = None  # if it is between the two ends of a route
    way: list[Id] = Factory(list)  # the places that it has yet to reach
    is_sent: bool = False  # it moves along its way whenever time passes, while another is followed
    is_passing: bool = False  # `place` is only a stop along its way, and it has not left yet
    journey_left: int = 0  # the minutes still to go, if the latest journey was cut short
    camp_until: int = 0  # when the latest camp was to end, if it was cut short
    has_used_the_cache: bool = False  # at this place, since it came here

    @property
    def is_at(self) -> Id | None:
        """The place where it still is."""
        return None if self.has_travelled else self.place

    @property
    def spot(self) -> object:
        """A value that is equal for two bands if they are together, and has no other use."""
        road = self.road
        if road:  # how far it is from each end, whichever way it goes
            return {(road.origin, road.gone), (road.to, road.left)}
        if self.has_travelled:  # off the map, they are together only if neither has moved since
            return (self.place, self.moved_at)
        return self.place


@folds
def band_split(state: "State", event: BandSplit) -> None:
    """Make a new band out of the one followed, and follow it.

    It copies the routine's hours. Of the things that the routine uses up, such as wages, it keeps
    only those that it takes some of, so that no wage is paid twice.
    """
    old = state.band
    new = deepcopy(old)
    new.id = event.band
    new.name = event.name
    new.members = list(event.members)
    new.stock = dict(event.stock)
    new.most = dict(event.stock)
    new.measures = {}
    new.uses = {thing: use for thing, use in new.uses.items() if event.stock.get(thing)}
    new.is_sent = False

    old.members = [who for who in old.members if who not in new.members]
    old.stock = dict(event.left)
    old.is_sent = False

    state.bands.append(new)
    state.followed = len(state.bands) - 1
    state.had_bands = True


@folds
def band_followed(state: "State", event: BandFollowed | Meanwhile) -> None:
    state.followed = [band.id for band in state.bands].index(event.band)


@folds
def bands_joined(state: "State", event: BandsJoined) -> None:
    """Merge another band into the one followed, which keeps its place and its routine."""
    kept = state.band
    other = next(band for band in state.bands if band.id == event.band)
    members = {*kept.members, *other.members}
    kept.members = [who for who in state.characters if who in members]  # in order of creation
    kept.stock = dict(event.stock)
    kept.uses = other.uses | kept.uses
    kept.measures = _larger(other.measures, kept.measures)
    kept.most = _larger(kept.stock, _larger(other.most, kept.most))
    state.bands.remove(other)
    if other.id == FIRST_BAND:  # there is always a first band, so this one becomes it
        state.bands.remove(kept)
        kept.id = FIRST_BAND
        kept.name = ""
        state.bands.insert(0, kept)
    state.followed = state.bands.index(kept)


def _larger(one: Pack, other: Pack) -> Pack:
    """Each thing of either pack, with the larger of its two counts."""
    return {thing: max(one.get(thing, 0), other.get(thing, 0)) for thing in one | other}
