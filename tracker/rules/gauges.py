"""The four survival gauges, from Catchaluk, and what a roll pays for them and for wounds."""

from events.base import DAY
from events.frame import Settings
from events.rolls import Modifier
from replay.state import Character, State

FULL, LOWEST = 2, -4
TICKING = ("hunger", "thirst", "fatigue")
GAUGES = (*TICKING, "morale")
SUPPLY_FOR = {"hunger": "rations", "thirst": "water"}
MEALS = {"eat": "hunger", "drink": "thirst"}

_COUNTING = {"physical": TICKING, "concentration": GAUGES, "social": ("morale",)}
_WOUND_POINTS = {"light": 1, "serious": 2}


def until_next(elapsed: int, period: int) -> int:
    """Minutes until a timer comes round. One that a shortened period has overtaken takes 1."""
    return max(1, period - elapsed)


def next_ticks(state: State, character: Character) -> dict[str, int]:
    """When each gauge that can still fall will next do so, if the character stays awake."""
    if state.settings.survival == "off" or character.away or character.dead or not character.player:
        return {}
    return {
        gauge: state.clock
        + until_next(getattr(character.timers, gauge), getattr(state.settings, gauge))
        for gauge in TICKING
        if character.gauges[gauge] > LOWEST
    }


def points_a_day(state: State, activity: str) -> float:
    """What one character eats, or drinks, in a day on the road."""
    each_meal = state.meal_limits.get(activity, FULL - LOWEST)
    served = len(state.routine.get(activity, ())) * each_meal
    return float(min(served, DAY / getattr(state.settings, MEALS[activity])))


def days_left(state: State) -> dict[str, float]:
    """About how long rations and water last at the party's routine. `forecast` is exact."""
    days = {}
    for activity, gauge in MEALS.items():
        supply, daily = SUPPLY_FOR[gauge], points_a_day(state, activity) * len(state.party)
        if supply in state.supplies and daily and state.settings.survival == "on":
            days[supply] = state.supplies[supply] / daily
    return days


def penalties(settings: Settings, character: Character, kind: str) -> list[Modifier]:
    """The gauges below 0 that count for this kind of roll, then the wounds on top."""
    if settings.penalties == "off":
        return []
    values = character.gauges
    low = [Modifier(gauge, values[gauge]) for gauge in _COUNTING[kind] if values.get(gauge, 0) < 0]
    if low and settings.penalties == "worst":
        low = [min(low, key=lambda modifier: modifier.value)]
    for severity, points in _WOUND_POINTS.items():
        for secret in (False, True):
            if wounds := sum(wound.secret == secret for wound in character.wounds_of(severity)):
                low.append(Modifier(f"{severity}_wounds", -points * wounds, secret=secret))
    return low


def conditions(character: Character) -> list[Modifier]:
    return [Modifier("condition", c.modifier, c.name, c.secret) for c in character.conditions]
