"""The forecast as a chart: what is left of each supply, and how the worst off will be."""

from collections.abc import Callable
from functools import partial

from attrs import frozen

from events.base import DAY
from tracker import words
from tracker.engine.objections import refusing
from tracker.features.travel.forecast import forecast
from tracker.voice import Voice

HORIZONS = (3, 7, 14, 30)  # days
WIDE, HIGH = 300, 40


@frozen
class Curve:
    label: str
    first: str
    last: str
    path: str
    zero: float  # where 0 is, from the top
    is_bad: bool  # it runs out, or falls below 0


def curves(voice: Voice, days: int) -> list[Curve]:
    state = voice.state
    with refusing(state):
        ahead = forecast(state, days * DAY)
    drawn = partial(_curve, state.clock, days * DAY)
    found = []
    gauges = {gauge.supply_key: gauge.key for gauge in state.ruleset.meals.values()}
    for supply, left in ahead.left.items():
        taken = [t for t in ahead.taken if t.thing == supply or t.gauge == gauges.get(supply)]
        levels = {state.clock - 1: (left := left + sum(each.used for each in taken))}
        for each in taken:
            levels[each.at] = left = left - each.used
        is_short = supply in ahead.shortages
        found.append(drawn(voice.supply(supply), levels, 0, max(levels.values()), is_short, str))
    for gauge in (gauge for gauge in state.ruleset.gauges if gauge.every and state.party):
        values, levels = {}, {}
        for move in (move for move in ahead.moves if move.gauge == gauge.key):
            values[move.who] = move.after
            levels[move.at] = min(values.values())
        if levels:
            label, is_low = voice.term(gauge.key), min(levels.values()) < 0
            found.append(drawn(label, levels, gauge.lowest, gauge.highest, is_low, words.signed))
    return found


def _curve(
    start: int, length: int, label: str, levels: dict[int, int], lowest: int, highest: int,
    is_bad: bool, written: Callable[[int], str],
) -> Curve:  # fmt: skip
    def y(value: int) -> float:
        return round(HIGH * (highest - value) / max(1, highest - lowest), 1)

    values = list(levels.values())
    steps = (f"H{max(0, at - start) * WIDE / length:.1f}V{y(v)}" for at, v in levels.items())
    path = f"M0 {y(values[0])}{''.join(steps)}H{WIDE}"
    return Curve(words.capital(label), written(values[0]), written(values[-1]), path, y(0), is_bad)
