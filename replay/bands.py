"""A band: those who go about together, and share a place, a stock and a routine."""

from attrs import Factory, define

from events.ids import BandId, CharacterId, Id

Pack = dict[str, int]  # how many of each thing a holder has


@define
class Use:
    """What the routine takes of a thing: wages, torches or fodder."""

    count: int
    hours: tuple[int, ...]


@define
class Band:
    id: BandId
    members: list[CharacterId] = Factory(list)  # who have gauges, and live on its stock
    stock: Pack = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)  # the hours of each meal, and of sleep
    meal_limits: dict[str, int] = Factory(dict)  # on short rations: the most that a meal gives
    uses: dict[str, Use] = Factory(dict)
    measures: Pack = Factory(dict)  # what `fill` brings each supply up to
    most: Pack = Factory(dict)  # that the stock has ever held
    place: Id | None = None
    has_travelled: bool = False  # since it reached that place
    came_in_secret: bool = False  # to that place
    journey_left: int = 0  # the minutes still to go, if the latest journey was cut short

    @property
    def is_at(self) -> Id | None:
        """The place where it still is."""
        return None if self.has_travelled else self.place
