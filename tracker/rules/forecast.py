"""What the road ahead holds, if the party travels on and nothing is restocked."""

import math

from attrs import frozen

from events.base import DAY
from events.survival import GaugeMoved, MealMissed
from replay.state import State
from tracker.rules.gauges import GAUGES, LOWEST, days_left
from tracker.rules.passage import travel

Milestones = dict[int, tuple[int, list[str]]]  # by character: when, and for which gauges


@frozen
class Forecast:
    end: int
    shortages: dict[str, MealMissed]  # by supply: the first meal that it can't cover
    left: dict[str, int]
    penalised: Milestones
    at_lowest: Milestones


def forecast(state: State, minutes: int | None) -> Forecast:
    """With no length given, look a week past the day when the supplies should end."""
    if minutes is None:
        minutes = min(365, math.ceil(max(days_left(state).values(), default=0)) + 7) * DAY
    now = state.clock
    standing = [
        GaugeMoved(character.id, gauge, character.gauges[gauge], character.gauges[gauge], now)
        for character in state.party
        for gauge in GAUGES
    ]
    march = travel(state, now + minutes, stop_when_short=False)
    moves = standing + [event for event in march.events if isinstance(event, GaugeMoved)]
    shortages = {missed.supply: missed for missed in reversed(march.shortages)}
    return Forecast(
        march.clock, shortages, march.supplies, _first(moves, -1), _first(moves, LOWEST)
    )


def _first(moves: list[GaugeMoved], level: int) -> Milestones:
    reached: Milestones = {}
    for move in moves:
        if move.after <= level:
            at, gauges = reached.setdefault(move.who, (move.at, []))
            if at == move.at and move.gauge not in gauges:
                gauges.append(move.gauge)
    return reached
