"""What the road ahead holds, if the party travels on and nothing is restocked."""

import math

from attrs import frozen

from events.base import DAY
from events.survival import GaugeMoved
from events.travel import MealMissed
from replay.state import State
from tracker.features.travel.pace import days_left
from tracker.features.travel.rules import journey

Milestones = dict[int, tuple[int, list[str]]]  # by character: when, and for which gauges


@frozen
class Forecast:
    end: int
    shortages: dict[str, MealMissed]  # by supply: the first meal that it can't cover
    left: dict[str, int]  # by supply: all that counts as it, in any pack
    penalised: Milestones
    at_lowest: Milestones
    moves: list[GaugeMoved]  # in order, from where each gauge stands now. Meals are among them


def forecast(state: State, minutes: int | None) -> Forecast:
    """With no length given, look a week past the day when the supplies should end."""
    if minutes is None:
        minutes = min(365, math.ceil(max(days_left(state).values(), default=0)) + 7) * DAY
    now = state.clock
    standing = [
        GaugeMoved(character.id, gauge, value, value, now)
        for character in state.party
        for gauge, value in character.gauges.items()
    ]
    march = journey(state, now + minutes, stop_when_short=False)
    moves = standing + [event for event in march.events if isinstance(event, GaugeMoved)]
    lowest = {gauge.key: min(-1, gauge.lowest) for gauge in state.ruleset.gauges}
    shortages = {missed.supply: missed for missed in reversed(march.shortages)}
    larder, left = march.larder, {}
    for gauge in state.ruleset.meals.values():
        if menu := march.menus[gauge.key]:
            own = sum(larder.carried(character.id, menu) for character in state.party)
            left[gauge.supply_key or ""] = larder.in_stock(menu) + own
    return Forecast(
        march.clock,
        shortages,
        left,
        _first(moves, dict.fromkeys(lowest, -1)),
        _first(moves, lowest),
        moves,
    )


def _first(moves: list[GaugeMoved], levels: dict[str, int]) -> Milestones:
    reached: Milestones = {}
    for move in moves:
        if move.after <= levels[move.gauge]:
            at, gauges = reached.setdefault(move.who, (move.at, []))
            if at == move.at and move.gauge not in gauges:
                gauges.append(move.gauge)
    return reached
