"""Forecasts for the screen: the worst moment of a way, and charts of each supply and gauge.

A gauge is a number such as hunger, which costs a penalty below 0. A forecast follows each
character's gauges, and the screen shows those of whoever is worst off. A way is a journey that the
party could make, and `ahead` is always its forecast.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from attrs import frozen

from events.ids import CharacterId
from events.ruleset import Gauge
from events.survival import GaugeMoved
from replay.state import State
from tracker import words
from tracker.features.travel.forecast import Forecast
from tracker.features.travel.outlook import falling_due, supply_labels
from tracker.i18n import _
from tracker.views.crowds import by_name
from tracker.voice import Voice

WIDE = 300  # a chart's width and height, in SVG units
HIGH = 40
# A gauge may fall and be restored in the same minute. The rise is charted this many minutes later,
# so that the fall still shows.
JUST_AFTER = 1
MOST_DUE = 3  # the most reminders and other deadlines that are listed for one way
Timeline = dict[int, int]  # a level, by the minute from which it holds


class Low(NamedTuple):
    """The lowest that a gauge falls."""

    gauge: str
    level: int
    at: int  # when it first does
    who: list[CharacterId]  # all who reach that level


class WayRemark(NamedTuple):
    """One line of a way's card."""

    icon: str
    tone: str  # bad, alert, good or quiet
    headline: str
    detail: str = ""


def _falling_gauges(state: State) -> list[Gauge]:
    """Return the gauges that fall with time. In a game played without survival, none does."""
    if not state.is_on("survival"):
        return []
    return [gauge for gauge in state.ruleset.gauges if gauge.every]


def _lowest(gauge: str, moves: list[GaugeMoved]) -> Low:
    level = min(move.after for move in moves)
    worst = [move for move in moves if move.after == level]
    who = list(dict.fromkeys(move.who for move in worst))
    return Low(gauge, level, min(move.at for move in worst), who)


def lows(state: State, ahead: Forecast) -> list[Low]:
    """Return the lowest point of each gauge that falls with time, the worst first.

    A gauge may be at its lowest right now, which says nothing of what the journey costs. So if such
    a gauge falls below 0 on the way, the lowest of those falls is given too.
    """
    found = []
    for gauge in _falling_gauges(state):
        moves = [move for move in ahead.moves if move.gauge == gauge.key]
        if not moves:
            continue
        lowest = _lowest(gauge.key, moves)
        found.append(lowest)
        is_lowest_now = lowest.at == state.clock
        falls_below_zero = [move for move in moves if move.after < move.before and move.after < 0]
        if is_lowest_now and falls_below_zero:
            found.append(_lowest(gauge.key, falls_below_zero))
    return sorted(found, key=attrgetter("level", "at"))


def remarks(voice: Voice, ahead: Forecast) -> Iterator[WayRemark]:
    """Yield what a GM must know of a way: its worst moment, what runs short, and what is left."""
    yield from _worst_moments(voice, ahead)
    labels = supply_labels(voice)
    yield from _shortages(ahead, labels)
    followers = [who for who in ahead.penalised if not voice.state.is_player(who)]
    if followers:
        since = words.when(min(ahead.penalised[who].at for who in followers))
        wanting = _("Followers go short")
        yield WayRemark("users", "alert", wanting, _("from {when}", when=since))
    if ahead.too_heavy:
        too_much = words.capital(_("too much to carry"))
        yield WayRemark("weight", "alert", too_much, by_name(voice, ahead.too_heavy))
    due = list(falling_due(voice, ahead.end).items())
    for what, at in due[:MOST_DUE]:
        yield WayRemark("bell", "quiet", what, words.when(at))
    if len(due) > MOST_DUE:
        yield WayRemark("bell", "quiet", _("{n} more", n=len(due) - MOST_DUE))
    # What remains of a supply that has run short would read as if there were enough of it.
    lasting = {supply: n for supply, n in ahead.left.items() if supply not in ahead.shortages}
    if lasting:
        left = ", ".join(f"{labels[supply].lower()} {n}" for supply, n in lasting.items())
        yield WayRemark("backpack", "quiet", words.labelled(_("On arrival"), left))


def _shortages(ahead: Forecast, labels: dict[str, str]) -> Iterator[WayRemark]:
    """Yield each supply that falls short, the soonest first."""
    for supply, missed in sorted(ahead.shortages.items(), key=lambda pair: pair[1].at):
        short = _("{supply}: not enough", supply=labels[supply])
        since = _("from {when}", when=words.when(missed.at))
        if missed.left:
            figures = _("{left} left, for {needed} needed", left=missed.left, needed=missed.needed)
            since = words.annotated(since, figures)
        yield WayRemark("package", "alert", short, since)


def _worst_moments(voice: Voice, ahead: Forecast) -> Iterator[WayRemark]:
    """Yield each gauge that goes below 0, at its lowest; or else say that none does."""
    every_low = lows(voice.state, ahead)
    below_zero = [low for low in every_low if low.level < 0]
    for low in below_zero:
        is_everyone = len(low.who) > 1 and len(low.who) == len(voice.state.party)
        who = _("everyone") if is_everyone else by_name(voice, low.who)
        is_now = low.at == voice.clock
        detail = who if is_now else f"{who}, {words.when(low.at)}"
        if minutes := _minutes_at(low, ahead):
            detail = _("{since}, for {time}", since=detail, time=words.duration(minutes))
        headline = _level_text(voice, low, _("Already") if is_now else _("At worst"))
        yield WayRemark("triangle-alert", "bad", headline, detail)
    if every_low and not below_zero and not ahead.penalised:
        yield WayRemark("circle-check", "good", _("Nobody suffers"), _("no gauge falls below 0"))


def _minutes_at(low: Low, ahead: Forecast) -> int:
    """Return how long someone stays that low, from the first time that anyone is."""
    for at, level in _worst_off(ahead, low.gauge).items():
        if at > low.at and level > low.level:
            risen_at = at - JUST_AFTER  # the timeline has each rise that much late
            return risen_at - low.at
    return ahead.end - low.at


def _level_text(voice: Voice, low: Low, label: str) -> str:
    return words.labelled(label, f"{voice.term(low.gauge)} {words.signed(low.level)}")


@frozen
class Curve:
    """One forecast's line on a chart."""

    path: str  # for SVG
    worst: str  # its lowest level, as text
    last: str  # its level at the end
    is_bad: bool  # it runs short, or falls below 0


@frozen
class ForecastChart:
    """One supply or gauge, with a line for each forecast."""

    label: str
    first: str  # the level at the start, as text
    traces: list[Curve]
    zero: float  # where 0 is, from the top


class _Scale(NamedTuple):
    """Turns a minute and a level into a chart's x and y. y grows downwards."""

    start: int  # minutes
    end: int
    lowest: int
    highest: int

    def x(self, at: int) -> float:
        return round(max(0, at - self.start) * WIDE / (self.end - self.start), 1)

    def y(self, level: int) -> float:
        return round(HIGH * (self.highest - level) / max(1, self.highest - self.lowest), 1)


def charts_of(voice: Voice, forecasts: Sequence[Forecast]) -> list[ForecastChart]:
    """Return a chart for each supply that the routine takes, then for each gauge that falls."""
    state = voice.state
    end = max(ahead.end for ahead in forecasts)
    charts = []
    for supply in forecasts[0].left:
        timelines = [_stock_of(state, ahead, supply) for ahead in forecasts]
        most = max(max(levels.values()) for levels in timelines)
        scale = _Scale(state.clock, end, lowest=0, highest=most)
        traces = [
            _trace(scale, levels, ahead.end, str, is_bad=supply in ahead.shortages)
            for ahead, levels in zip(forecasts, timelines, strict=True)
        ]
        first = str(_first_level(timelines[0]))
        charts.append(ForecastChart(supply_labels(voice)[supply], first, traces, scale.y(0)))
    for gauge in _falling_gauges(state):
        timelines = [_worst_off(ahead, gauge.key) for ahead in forecasts]
        if not timelines[0]:
            continue
        scale = _Scale(state.clock, end, gauge.lowest, gauge.highest)
        traces = [
            _trace(scale, levels, ahead.end, words.signed, is_bad=min(levels.values()) < 0)
            for ahead, levels in zip(forecasts, timelines, strict=True)
        ]
        first = words.signed(_first_level(timelines[0]))
        charts.append(
            ForecastChart(words.capital(voice.term(gauge.key)), first, traces, scale.y(0))
        )
    return charts


def _stock_of(state: State, ahead: Forecast, supply: str) -> Timeline:
    """Return how much there is of a supply, counting all else that does for its meals."""
    gauges = [gauge.key for gauge in state.ruleset.meals.values() if gauge.supply_key == supply]
    taken = [each for each in ahead.taken if each.thing == supply or each.gauge in gauges]
    # The amount at the start is what is left at the end, plus all that is used. It is put a minute
    # early, so that a meal at this very minute does not overwrite it.
    left = ahead.left[supply] + sum(each.used for each in taken)
    levels = {state.clock - 1: left}
    for each in taken:
        left -= each.used
        levels[each.at] = left
    return levels


def _worst_off(ahead: Forecast, gauge: str) -> Timeline:
    """Return the lowest level that anyone has of a gauge, each time that it moves."""
    by_character = {}
    levels: Timeline = {}
    for move in ahead.moves:
        if move.gauge != gauge:
            continue
        by_character[move.who] = move.after
        level = min(by_character.values())
        if move.after > move.before:
            levels[move.at + JUST_AFTER] = level
        else:
            levels[move.at] = level
    return levels


def _first_level(levels: Timeline) -> int:
    return levels[min(levels)]


def _trace(
    scale: _Scale, levels: Timeline, end: int, written: Callable[[int], str], is_bad: bool
) -> Curve:
    """Draw levels as a staircase. In an SVG path, M sets the start, H goes across, V up or down.

    `written` turns a level into text.
    """
    steps = "".join(f"H{scale.x(at)}V{scale.y(level)}" for at, level in levels.items())
    return Curve(
        path=f"M0 {scale.y(_first_level(levels))}{steps}H{scale.x(end)}",
        worst=written(min(levels.values())),
        last=written(levels[max(levels)]),
        is_bad=is_bad,
    )
