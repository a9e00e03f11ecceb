"""How fast each gauge falls, and how long the supplies will last."""

from events.base import DAY
from events.ruleset import Gauge
from replay.state import Character, State


def period_of(state: State, character: Character, gauge: Gauge) -> int | None:
    """The minutes between two ticks, or None if it doesn't tick."""
    return state.period(gauge.key) if gauge.every and state.is_on("survival") else None


def until_next(elapsed: int, period: int) -> int:
    """Minutes until a timer comes round. One that a shortened period has overtaken takes 1."""
    return max(1, period - elapsed)


def coming_ticks(state: State, character: Character) -> dict[str, int]:
    """When each gauge that can still fall will next do so, if the character stays awake."""
    if character.away or character.dead or not character.player:
        return {}
    return {
        gauge.key: state.clock + until_next(character.timers.get(gauge.key, 0), period)
        for gauge in state.ruleset.gauges
        if (period := period_of(state, character, gauge))
        and character.gauges[gauge.key] > gauge.lowest
    }


def rounds_of(state: State, gauge: Gauge) -> int:
    """The most points that one of the routine's meals gives."""
    return state.meal_limits.get(gauge.meal or "", gauge.highest - gauge.lowest)


def points_a_day(state: State, character: Character, gauge: Gauge) -> float:
    """What one character takes at the routine's meals."""
    served = len(state.routine.get(gauge.meal or "", ())) * rounds_of(state, gauge)
    period = period_of(state, character, gauge)
    return min(served, DAY / period) if period else 0


def days_left(state: State) -> dict[str, float]:
    """About how long each supply lasts at the party's routine. `forecast` is exact."""
    days = {}
    for gauge in state.ruleset.meals.values():
        daily = sum(points_a_day(state, character, gauge) for character in state.party)
        if gauge.supply_key in state.supplies and daily:
            days[gauge.supply_key] = state.supplies[gauge.supply_key] / daily
    return days
