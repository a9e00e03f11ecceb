"""How fast each gauge falls, and about how long the supplies will last.

A gauge is a number such as hunger, which "ticks" (falls by 1) at a regular period. The routine is a
band's hours for meals. These are quick estimates from daily rates: `forecast.py` is exact.

A band is the party or a part of it. What is shared is its stock and its followers' packs. A
follower's appetite is how many units one point takes.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from events.base import DAY
from events.ruleset import Gauge
from replay.state import Character, State
from tracker.features.survival.larder import Larder, menu_of


class Eater(NamedTuple):
    """Someone, or something, that takes units of a supply every day."""

    own: int  # the units in their own pack
    daily_need: float


class Provision(NamedTuple):
    """How much of one supply is shared, and who needs it."""

    shared: int
    eaters: list[Eater]


def is_felt(character: Character, gauge: Gauge) -> bool:
    """Does that gauge move for that character?

    A follower lacks some gauges, and one that feeds itself has one that stands still.
    """
    return gauge.key in character.gauges and character.appetites.get(gauge.key) != 0


def period_of(
    state: State, character: Character, gauge: Gauge, paces: Mapping[str, int] | None = None
) -> int | None:
    """Return the minutes between two ticks of a character's gauge, or None if it does not tick.

    Their own period comes first, then the road's, then the campaign's. `paces` are a road's
    periods, by gauge: by default, those of the road that they are on.
    """
    if not (gauge.every and state.is_on("survival") and is_felt(character, gauge)):
        return None
    if paces is None:
        road = state.band_of(character.id).road
        paces = road.paces if road else {}
    period = character.paces.get(gauge.key) or paces.get(gauge.key) or state.settings[gauge.key]
    return period if isinstance(period, int) else None  # it may be "off"


def until_next(elapsed: int, period: int) -> int:
    """Return the minutes until a gauge next ticks, `elapsed` minutes after it last did.

    If the period has since been made shorter than `elapsed`, the tick comes in 1 minute.
    """
    return max(1, period - elapsed)


def coming_ticks(state: State, character: Character) -> dict[str, int]:
    """When each gauge that can still fall will next do so, if the character stays awake."""
    if character.away or character.dead or not state.is_fed(character.id):
        return {}
    ticks = {}
    for gauge in state.ruleset.gauges:
        period = period_of(state, character, gauge)
        if period and character.gauges[gauge.key] > gauge.lowest:
            elapsed = character.timers.get(gauge.key, 0)
            ticks[gauge.key] = state.clock + until_next(elapsed, period)
    return ticks


def rounds_of(state: State, gauge: Gauge) -> int:
    """Return the most points of that gauge that one of the routine's meals gives.

    That is the band's limit, if it is on short rations, or else the gauge's whole range.
    """
    return state.band.meal_limits.get(gauge.meal or "", gauge.highest - gauge.lowest)


def points_a_day(state: State, character: Character, gauge: Gauge) -> float:
    """Return the points that a character takes in a day: no more than they lose, or are served."""
    meals_a_day = len(state.band.routine.get(gauge.meal or "", ()))
    most_served = meals_a_day * rounds_of(state, gauge)
    period = period_of(state, character, gauge)
    return min(most_served, DAY / period) if period else 0


def days_left(state: State) -> dict[str, float]:
    """By supply: about how long all of it should last, if what is in the packs is shared."""
    days = {}
    for supply, provision in _provisions(state).items():
        units = provision.shared + sum(eater.own for eater in provision.eaters)
        days[supply] = units / sum(eater.daily_need for eater in provision.eaters)
    return days


def days_until_short(state: State) -> dict[str, float]:
    """By supply: about how long until a meal or a use can't be covered, if no pack is shared."""
    provisions = _provisions(state)
    return {supply: _days_covered(provision) for supply, provision in provisions.items()}


def _provisions(state: State) -> dict[str, Provision]:
    """Return the provision of each supply that the routine takes, at meals or otherwise."""
    larder = Larder(state)
    daily_uses: dict[str, float] = {
        thing: use.count * len(use.hours) for thing, use in state.band.uses.items()
    }
    provisions = {}
    for thing, need in daily_uses.items():
        provisions[thing] = Provision(larder.shared([thing]), [Eater(own=0, daily_need=need)])

    for gauge in state.ruleset.meals.values():
        menu = menu_of(state, gauge)  # all the things that restore this gauge
        eaters = []
        for character in state.party:
            if need := points_a_day(state, character, gauge):
                eaters.append(Eater(larder.carried(character.id, menu), need))
        # The routine's uses and the followers take only what is shared, so they count as one.
        others_need = sum(daily_uses.get(thing, 0.0) for thing in menu)
        for follower in state.followers:
            appetite = follower.appetites.get(gauge.key, 1)
            others_need += points_a_day(state, follower, gauge) * appetite
        if others_need:
            eaters.append(Eater(own=0, daily_need=others_need))
        if menu and eaters:
            provisions[gauge.supply_key or ""] = Provision(larder.shared(menu), eaters)
    return provisions


def _days_covered(provision: Provision) -> float:
    """Return the days until the shared supply runs out.

    Each eater turns to it when their own pack is empty. Take the eaters in the order in which their
    packs empty, and work out how long the first one would last on their own units plus the shared
    ones, then the first two, and so on. The shortest of those times is the answer.

    Say that 2 units are shared, Ana has none and Bo has 10, and each needs 1 a day. Ana alone lasts
    2 / 1 = 2 days, and both together (2 + 10) / 2 = 6. So someone goes short after 2 days.
    """
    eaters = sorted(provision.eaters, key=lambda eater: eater.own / eater.daily_need)
    own_units = accumulate(eater.own for eater in eaters)
    needs = accumulate(eater.daily_need for eater in eaters)
    return min((provision.shared + own) / need for own, need in zip(own_units, needs, strict=True))
