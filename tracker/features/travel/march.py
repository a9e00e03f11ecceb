"""The party moving through time: ticks, sleep and meals, at a cost per event, not per minute."""

from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from attrs import frozen

from events.base import DAY
from events.ids import CharacterId
from events.ruleset import Gauge
from events.survival import GaugeMoved, GaugeTicked, MealTaken, Rested
from events.travel import MealMissed, NightBegan, Timers, Want, WentWithout
from replay.state import Character, State
from tracker.features.survival.larder import Larder, Portion, menu_of
from tracker.features.travel.pace import period_of, rounds_of, until_next

Dated = GaugeMoved | MealMissed | NightBegan | WentWithout


@frozen
class Timer:
    """Each time that it comes round, a gauge falls by 1 or, in sleep, rises by 1."""

    name: str
    period: int
    gauge: Gauge
    restores: bool = False


class March:
    """A working copy of the party's gauges, timers and supplies. The state is left alone."""

    def __init__(self, state: State) -> None:
        self.clock, self.larder = state.clock, Larder(state)
        self.menus = {gauge.key: menu_of(state, gauge) for gauge in state.ruleset.meals.values()}
        self.events: list[Dated] = []
        self.shortages: list[MealMissed] = []
        self._state, ruleset = state, state.ruleset
        self._explained: set[str] = set()  # gauges
        self._gauges = {character.id: dict(character.gauges) for character in state.party}
        zeros = {gauge.key: 0 for gauge in ruleset.gauges if gauge.every}
        zeros |= {ruleset.rest_timer(gauge): 0 for gauge in ruleset.gauges if gauge.sleep}
        self._elapsed = {character.id: zeros | character.timers for character in state.party}
        self._running = {
            (character.id, asleep): _timers_of(state, character, asleep)
            for character in state.party
            for asleep in (False, True)
        }

    def timers(self) -> tuple[Timers, ...]:
        return tuple(Timers(who, dict(elapsed)) for who, elapsed in self._elapsed.items())

    def advance(self, end: int, sleepers: Collection[CharacterId]) -> None:
        minutes = end - self.clock
        moves: list[GaugeMoved] = []
        for who, elapsed in self._elapsed.items():
            for timer in self._running[who, who in sleepers]:
                if elapsed[timer.name] + minutes < timer.period or not minutes:
                    elapsed[timer.name] += minutes
                    continue
                due = self.clock + until_next(elapsed[timer.name], timer.period)
                elapsed[timer.name] = (end - due) % timer.period
                moves += self._moves(who, timer, range(due, end + 1, timer.period))
        self.events += sorted(moves, key=attrgetter("at"))
        self.clock = end

    def _moves(self, who: CharacterId, timer: Timer, rounds: range) -> Sequence[GaugeMoved]:
        """At its bound a gauge stops, and its timer runs on with nothing logged."""
        gauge, values = timer.gauge, self._gauges[who]
        kind, step = (Rested, 1) if timer.restores else (GaugeTicked, -1)
        levels = range(values[gauge.key], gauge.highest if timer.restores else gauge.lowest, step)
        moves = [
            kind(who, gauge.key, v, v + step, at) for v, at in zip(levels, rounds, strict=False)
        ]
        values[gauge.key] += step * len(moves)
        return moves

    def rest_until(self, end: int) -> None:
        """In safety: the timers stand still, and each gauge that ticks ends full."""
        self.clock = end
        for who, values in self._gauges.items():
            for gauge in self._state.ruleset.gauges:
                if gauge.every and values[gauge.key] < gauge.highest:
                    self.events.append(
                        Rested(who, gauge.key, values[gauge.key], gauge.highest, end)
                    )

    def follow_routine(self, end: int, stop_when_short: bool) -> None:
        """Travel to `end`, sleeping and eating by the party's routine."""
        routine, meals, was_asleep = self._state.band.routine, self._state.ruleset.meals, False
        for stop in _stops(self.clock, end, routine):
            asleep = within(self.clock, routine.get("sleep"))
            if asleep and not was_asleep and self._gauges:
                self.events.append(NightBegan(self.clock))
            told, was_asleep = len(self.events), asleep
            self.advance(stop, self._gauges if asleep else ())
            ticks = self.events[told:]
            for gauge in meals.values():
                self._explain_want(gauge, ticks)
            for meal, gauge in meals.items():
                if stop % DAY in routine.get(meal, ()):
                    self._meal(gauge)
            if self.shortages and stop_when_short:
                return

    def _explain_want(self, gauge: Gauge, ticks: Sequence[Dated]) -> None:
        """Once: why it fell below 0, if the party still had its supply."""
        own = (tick for tick in ticks if isinstance(tick, GaugeTicked) and tick.gauge == gauge.key)
        fall, menu = next((t for t in own if t.after < 0), None), self.menus[gauge.key]
        left = self.larder.in_stock(menu) if fall and menu else None
        if not fall or left == 0 or gauge.key in self._explained:
            return
        why: Want = "limit" if gauge.meal in self._state.band.meal_limits else "few_meals"
        if gauge.meal not in self._state.band.routine:
            why = "no_meal"
        elif left and left < len(self._gauges):
            why = "shares"
        self._explained.add(gauge.key)
        self.events.append(WentWithout(gauge.key, why, fall.at))

    def _meal(self, gauge: Gauge) -> None:
        """Served in rounds of one point to all who are not full.

        The stock serves a round only if it can cover everyone who has nothing of their own.
        """
        menu, larder = self.menus[gauge.key], self.larder
        for served in range(rounds_of(self._state, gauge)):
            hungry = [
                who for who, values in self._gauges.items() if values[gauge.key] < gauge.highest
            ]
            sharing = [who for who in hungry if not larder.carried(who, menu)] if menu else []
            if (left := larder.in_stock(menu)) < len(sharing):
                hungry = [who for who in hungry if who not in sharing]
                if not served:
                    missed = MealMissed(gauge.supply_key or "", len(sharing), left, self.clock)
                    self.shortages.append(missed)
                    self.events.append(missed)
            if not hungry:
                return
            for who in hungry:
                [portion] = larder.serve(who, menu, 1) or [Portion(None, 0, 0, False)]
                after = self._gauges[who][gauge.key] = self._gauges[who][gauge.key] + 1
                self.events.append(
                    MealTaken(who, gauge.key, after - 1, after, self.clock, *portion)
                )


def _timers_of(state: State, character: Character, asleep: bool) -> list[Timer]:
    """A gauge that sleep restores does not tick meanwhile."""
    timers = []
    for gauge in state.ruleset.gauges:
        if asleep and gauge.sleep:
            name = state.ruleset.rest_timer(gauge)
            timers.append(Timer(name, state.period(name), gauge, restores=True))
        elif period := period_of(state, character, gauge):
            timers.append(Timer(gauge.key, period, gauge))
    return timers


def _stops(start: int, end: int, routine: dict[str, tuple[int, ...]]) -> Iterator[int]:
    """Each hour of the routine that the clock arrives at after `start`, then `end`."""
    hours = sorted({hour for hours in routine.values() for hour in hours})
    for midnight in range(start - start % DAY, end, DAY):
        yield from (midnight + hour for hour in hours if start < midnight + hour < end)
    if end > start:
        yield end


def within(clock: int, hours: tuple[int, ...] | None) -> bool:
    """Is the minute that begins at `clock` between these two hours of the day?"""
    return hours is not None and (clock - hours[0]) % DAY < (hours[1] - hours[0]) % DAY
