"""The party moving through time: ticks, sleep and meals, at a cost per event, not per minute."""

from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from events import survival
from events.base import DAY
from replay.state import State
from tracker.rules.gauges import FULL, LOWEST, MEALS, SUPPLY_FOR, TICKING, until_next

Dated = survival.GaugeMoved | survival.MealMissed | survival.NightBegan | survival.WentWithout


class March:
    """A working copy of the party's gauges, timers and supplies. The state is left alone."""

    def __init__(self, state: State) -> None:
        self.clock = state.clock
        self.events: list[Dated] = []
        self.shortages: list[survival.MealMissed] = []
        self._explained: set[str] = set()  # gauges
        self._state, self.supplies = state, dict(state.supplies)
        self._gauges = {character.id: dict(character.gauges) for character in state.party}
        self._periods = {name: getattr(state.settings, name) for name in (*TICKING, "sleep")}
        self._timers = {
            character.id: {name: getattr(character.timers, name) for name in self._periods}
            for character in state.party
        }

    def timers(self) -> tuple[survival.Timers, ...]:
        return tuple(survival.Timers(who, **timers) for who, timers in self._timers.items())

    def advance(self, end: int, sleepers: Collection[int]) -> None:
        """Move to `end`. A sleeper's fatigue timer is paused, and their sleep timer runs."""
        ticking = TICKING if self._state.settings.survival == "on" else ()
        asleep = (*ticking[:2], "sleep")
        minutes = end - self.clock
        moves: list[survival.GaugeMoved] = []
        for who, timers in self._timers.items() if ticking or sleepers else ():
            for name in asleep if who in sleepers else ticking:
                elapsed, period = timers[name], self._periods[name]
                if elapsed + minutes < period or not minutes:
                    timers[name] += minutes
                    continue
                first = self.clock + until_next(elapsed, period)
                timers[name] = (end - first) % period
                moves += self._moves(who, name, range(first, end + 1, period))
        self.events += sorted(moves, key=attrgetter("at"))
        self.clock = end

    def _moves(self, who: int, timer: str, rounds: range) -> Sequence[survival.GaugeMoved]:
        """At its bound a gauge stops, and its timer runs on with nothing logged."""
        gauges = self._gauges[who]
        gauge, step, bound = ("fatigue", 1, FULL) if timer == "sleep" else (timer, -1, LOWEST)
        kind = survival.Rested if timer == "sleep" else survival.GaugeTicked
        values = range(gauges[gauge], bound, step)
        moves = [kind(who, gauge, v, v + step, at) for v, at in zip(values, rounds, strict=False)]
        gauges[gauge] += step * len(moves)
        return moves

    def follow_routine(self, end: int, stop_when_short: bool) -> None:
        """Travel to `end`, sleeping and eating by the party's routine."""
        routine, was_asleep = self._state.routine, False
        for stop in _stops(self.clock, end, routine):
            asleep = _within(self.clock, routine.get("sleep"))
            if asleep and not was_asleep and self._gauges:
                self.events.append(survival.NightBegan(self.clock))
            told = len(self.events)
            self.advance(stop, self._gauges if asleep else ())
            self._explain_want(self.events[told:])
            was_asleep = asleep
            for activity, gauge in MEALS.items():
                if stop % DAY in routine.get(activity, ()):
                    self._meal(gauge, self._state.meal_limits.get(activity, FULL - LOWEST))
            if self.shortages and stop_when_short:
                return

    def _explain_want(self, ticks: Sequence[Dated]) -> None:
        """Once for each gauge: why it fell below 0, if the party still had its supply."""
        for activity, gauge in MEALS.items():
            falls = (t for t in ticks if isinstance(t, survival.GaugeTicked) and t.gauge == gauge)
            fall = next((tick for tick in falls if tick.after < 0), None)
            left = self.supplies.get(SUPPLY_FOR[gauge])
            if fall and left != 0 and gauge not in self._explained:
                self._explained.add(gauge)
                self.events.append(survival.WentWithout(gauge, self._why(activity, left), fall.at))

    def _why(self, activity: str, left: int | None) -> str:
        if activity not in self._state.routine:
            return "no_meal"
        if left and left < len(self._gauges):
            return "shares"
        return "limit" if activity in self._state.meal_limits else "few_meals"

    def _meal(self, gauge: str, rounds: int) -> None:
        """Served in rounds, each of one point to everyone below +2, while one can be covered."""
        supply = SUPPLY_FOR[gauge] if SUPPLY_FOR[gauge] in self.supplies else None
        for served in range(rounds):
            hungry = [who for who, gauges in self._gauges.items() if gauges[gauge] < FULL]
            if supply and (left := self.supplies[supply]) < len(hungry):
                if not served:
                    self.shortages.append(
                        survival.MealMissed(supply, len(hungry), left, self.clock)
                    )
                    self.events.append(self.shortages[-1])
                return
            if not hungry:
                return
            self._serve(hungry, gauge, supply)

    def _serve(self, hungry: list[int], gauge: str, supply: str | None) -> None:
        left, portion = (self.supplies[supply], 1) if supply else (0, 0)
        for who in hungry:
            before = self._gauges[who][gauge]
            self._gauges[who][gauge] += 1
            left -= portion
            meal = gauge, before, before + 1, self.clock, supply, portion, left
            self.events.append(survival.MealTaken(who, *meal))
        if supply:
            self.supplies[supply] = left


def _stops(start: int, end: int, routine: dict[str, tuple[int, ...]]) -> Iterator[int]:
    """Each hour of the routine that the clock arrives at after `start`, then `end`."""
    hours = sorted({hour for hours in routine.values() for hour in hours})
    for midnight in range(start - start % DAY, end, DAY):
        yield from (midnight + hour for hour in hours if start < midnight + hour < end)
    if end > start:
        yield end


def _within(clock: int, hours: tuple[int, ...] | None) -> bool:
    """Is the minute that begins at `clock` between these two hours of the day?"""
    return hours is not None and (clock - hours[0]) % DAY < (hours[1] - hours[0]) % DAY
