"""A band: those who go about together, and share a place, a stock and a routine."""

from attrs import Factory, define

from events.ids import BandId, CharacterId, Id

Pack = dict[str, int]  # how many of each thing a holder has


@define
class Band:
    id: BandId
    members: list[CharacterId] = Factory(list)  # who have gauges, and live on its stock
    stock: Pack = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)  # the hours of each meal, and of sleep
    meal_limits: dict[str, int] = Factory(dict)  # on short rations: the most that a meal gives
    place: Id | None = None
    has_travelled: bool = False  # since it reached that place
    came_in_secret: bool = False  # to that place
    journey_left: int = 0  # the minutes still to go, if the latest journey was cut short
