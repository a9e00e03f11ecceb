"""Forecasts as a chart: what is left of each supply, and how the worst off will be."""

from collections.abc import Callable, Sequence

from attrs import frozen

from events.base import DAY
from events.ids import Id
from replay.state import State
from tracker import words
from tracker.engine.objections import refusing
from tracker.features.routes.rules import named
from tracker.features.routes.ways import Aim
from tracker.features.travel.forecast import Forecast, forecast
from tracker.features.travel.outlook import WayOnOffer, choices, compared, forecast_lines
from tracker.refusal import Refusal
from tracker.views.lines import Shown
from tracker.views.screen import refusal_lines
from tracker.voice import Voice

HORIZONS = (3, 7, 14, 30)  # days
WIDE, HIGH = 300, 40
Timeline = dict[int, int]  # by minute


@frozen
class Curve:
    """One supply or gauge, with a line for each forecast."""

    label: str
    first: str
    lasts: list[str]
    paths: list[str]
    zero: float  # where 0 is, from the top
    is_bad: bool  # on the first line: it runs out, or falls below 0


def curves(voice: Voice, forecasts: Sequence[Forecast]) -> list[Curve]:
    state, usual, found = voice.state, forecasts[0], []
    for supply in usual.left:
        each = [_supply(state, ahead, supply) for ahead in forecasts]
        scale = 0, max(max(levels.values()) for levels in each)
        is_short = supply in usual.shortages
        found.append(_curve(state, forecasts, voice.supply(supply), each, scale, is_short, str))
    for gauge in (gauge for gauge in state.ruleset.gauges if gauge.every and state.party):
        each = [_worst_off(ahead, gauge.key) for ahead in forecasts]
        label, scale, is_low = (
            voice.term(gauge.key),
            (gauge.lowest, gauge.highest),
            min(each[0].values()) < 0,
        )
        found.append(_curve(state, forecasts, label, each, scale, is_low, words.signed))
    return found


def _supply(state: State, ahead: Forecast, supply: str) -> Timeline:
    gauge = next((g.key for g in state.ruleset.meals.values() if g.supply_key == supply), None)
    taken = [each for each in ahead.taken if each.thing == supply or each.gauge == gauge]
    left = ahead.left[supply] + sum(each.used for each in taken)
    levels = {state.clock - 1: left}
    for each in taken:
        levels[each.at] = left = left - each.used
    return levels


def _worst_off(ahead: Forecast, gauge: str) -> Timeline:
    values, levels = {}, {}
    for move in (move for move in ahead.moves if move.gauge == gauge):
        values[move.who] = move.after
        levels[move.at] = min(values.values())
    return levels


def _curve(
    state: State, forecasts: Sequence[Forecast], label: str, each: list[Timeline],
    scale: tuple[int, int], is_bad: bool, written: Callable[[int], str],
) -> Curve:  # fmt: skip
    (lowest, highest), length = scale, max(ahead.end for ahead in forecasts) - state.clock

    def x(at: int) -> float:
        return round(max(0, at - state.clock) * WIDE / length, 1)

    def y(value: int) -> float:
        return round(HIGH * (highest - value) / max(1, highest - lowest), 1)

    first, paths = next(iter(each[0].values())), []
    for ahead, levels in zip(forecasts, each, strict=True):
        steps = "".join(f"H{x(at)}V{y(value)}" for at, value in levels.items())
        paths.append(f"M0 {y(first)}{steps}H{x(ahead.end)}")
    lasts = [written([*levels.values()][-1]) for levels in each]
    return Curve(words.capital(label), written(first), lasts, paths, y(0), is_bad)


@frozen
class RoadAhead:
    """What the Road tab shows: the ways to a place that was tapped, or else the days to come."""

    to: Id | None
    minutes: int
    curves: list[Curve]
    said: list[Shown]
    choices: list[WayOnOffer]


def road_ahead(voice: Voice, days: int, to: Id) -> RoadAhead:
    state = voice.state
    is_aimed = to in state.topics and to != state.band.is_at
    try:
        found = choices(voice, Aim((named(state, to),))) if is_aimed else []
        with refusing(state):
            forecasts = [each.ahead for each in found] or [forecast(state, days * DAY)]
        said = list[Shown]([compared(voice, found)] if found else forecast_lines(voice, days * DAY))
    except Refusal as refusal:
        return RoadAhead(None, 0, [], list(refusal_lines(refusal)), [])
    minutes = max(ahead.end for ahead in forecasts) - state.clock
    return RoadAhead(to if is_aimed else None, minutes, curves(voice, forecasts), said, found)
