"""Moving one band through time: its gauges fall, it sleeps, and it eats from its supplies.

A band is a group of characters who travel together. A gauge is a number such as hunger, which
"ticks" (falls by 1) at a regular period. The routine is the band's hours for meals and sleep. The
work jumps from one hour of the routine to the next, so it costs per event, not per minute.

A halt is such an hour, or an arrival. A gauge's menu is the things that its meals may take. A
source is a supply that is free at a place, as water is at a well.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby, starmap
from operator import attrgetter

from attrs import frozen

from events.base import DAY
from events.followers import FollowersFared
from events.ids import CharacterId, Id
from events.routes import Refilled
from events.ruleset import Gauge
from events.supplies import SupplyUsed
from events.survival import GaugeMoved, GaugeTicked, MealTaken, Rested
from events.travel import MealMissed, NightBegan, Timers, Want, WentWithout
from replay.bands import Band
from replay.state import Character, State
from tracker.features.routes.timetable import Stage, within
from tracker.features.survival.larder import (
    GaugeStep,
    Larder,
    covered_by,
    free_meal,
    full_measures,
    menu_of,
    together,
)
from tracker.features.travel.pace import is_felt, period_of, rounds_of, until_next

# The events of a march. Each has an `at`, which is its minute on the game's clock.
TimedEvent = (
    Refilled | GaugeMoved | FollowersFared | SupplyUsed | MealMissed | NightBegan | WentWithout
)


@frozen
class Timer:
    """Each time that it comes round, a gauge falls by 1 or, in sleep, rises by 1."""

    name: str  # its key in `Character.timers`
    period: int  # in minutes
    gauge: Gauge
    restores: bool = False  # the gauge rises


class March:
    """A working copy of a band's gauges, timers and supplies. The state is left alone.

    Move it on with `advance`, `rest_until` or `follow_routine`, then read `clock` and `events`.
    A player character has events of their own. Followers (porters, beasts) who fare alike share
    one event.
    """

    def __init__(self, state: State, sources: Collection[str] = ()) -> None:
        """`sources` are the supplies that are free where it begins, as water is at a well."""
        ruleset = state.ruleset
        self.clock = state.clock
        self.larder = Larder(state)
        # By gauge: the things that its meals may take.
        self.menus = {gauge.key: menu_of(state, gauge) for gauge in ruleset.meals.values()}
        self.events: list[TimedEvent] = []
        self.shortages: list[MealMissed] = []  # these are in `events` too

        self._state = state
        self._sources = sources
        self._explained: set[str] = set()  # the gauges that already have a `WentWithout`
        # By follower, then by gauge: how many units of a supply one point takes.
        self._followers = {character.id: character.appetites for character in state.followers}

        members = state.fed  # the player characters and their followers
        # By character, then by gauge: its level.
        self._levels = {character.id: dict(character.gauges) for character in members}
        zeros = {gauge.key: 0 for gauge in ruleset.gauges if gauge.every}
        zeros |= {ruleset.rest_timer(gauge): 0 for gauge in ruleset.gauges if gauge.sleep}
        # By character, then by timer: the minutes since it last came round.
        self._elapsed = {character.id: zeros | character.timers for character in members}
        self._set_pace(paces=None)

    def _set_pace(self, paces: Mapping[str, int] | None) -> None:
        """Work out which timers run for each character, awake and asleep.

        `paces` are a road's own periods, by gauge. None means those of the road that they are on.
        """
        self._running = {
            (who, asleep): _timers_of(self._state, self._state.characters[who], asleep, paces)
            for who in self._levels
            for asleep in (False, True)
        }

    def timers(self) -> tuple[Timers, ...]:
        """Return how far everyone's timers have run, as `TimePassed` stores it."""
        return tuple(Timers(who, dict(elapsed)) for who, elapsed in self._elapsed.items())

    def advance(self, end: int, sleepers: Collection[CharacterId]) -> None:
        """Run everyone's timers until the minute `end`, with no meal.

        Followers sleep whenever anyone does.
        """
        minutes = end - self.clock
        anyone_sleeps = bool(sleepers)
        moves: list[TimedEvent] = []
        follower_steps: list[GaugeStep] = []
        for who, elapsed in self._elapsed.items():
            is_follower = who in self._followers
            is_asleep = who in sleepers or (is_follower and anyone_sleeps)
            for timer in self._running[who, is_asleep]:
                # If a period was just shortened, a timer may be overdue. It still needs 1 minute.
                comes_round = minutes != 0 and elapsed[timer.name] + minutes >= timer.period
                if not comes_round:
                    elapsed[timer.name] += minutes
                    continue
                # With a period of 4h and 3h elapsed, a march of 6h ticks at 1h and at 5h, and
                # leaves 1h elapsed.
                first_due = self.clock + until_next(elapsed[timer.name], timer.period)
                elapsed[timer.name] = (end - first_due) % timer.period
                steps = self._move_gauge(who, timer, range(first_due, end + 1, timer.period))
                if is_follower:
                    follower_steps += steps
                elif timer.restores:
                    moves += starmap(Rested, steps)
                else:
                    moves += starmap(GaugeTicked, steps)
        if follower_steps:
            moves += together(follower_steps)
        self.events += sorted(moves, key=attrgetter("at"))
        self.clock = end

    def _move_gauge(self, who: CharacterId, timer: Timer, due_at: range) -> list[GaugeStep]:
        """Move the timer's gauge by 1 at each of those minutes, and return the steps.

        At its bound a gauge stops, and its timer runs on with nothing logged.
        """
        gauge = timer.gauge
        levels = self._levels[who]
        change = 1 if timer.restores else -1
        bound = gauge.highest if timer.restores else gauge.lowest
        # The steps end with the minutes or at the bound, whichever comes first.
        levels_before = range(levels[gauge.key], bound, change)
        steps = [
            (who, gauge.key, before, before + change, at)
            for before, at in zip(levels_before, due_at, strict=False)
        ]
        levels[gauge.key] += change * len(steps)
        return steps

    def rest_until(self, end: int) -> None:
        """Pass the time in safety: the timers stand still, and each gauge that ticks ends full."""
        self.clock = end
        follower_steps: list[GaugeStep] = []
        for who, levels in self._levels.items():
            for gauge in self._state.ruleset.gauges:
                level = levels.get(gauge.key, gauge.highest)
                if not gauge.every or level >= gauge.highest:
                    continue
                if who in self._followers:
                    follower_steps.append((who, gauge.key, level, gauge.highest, end))
                else:
                    self.events.append(Rested(who, gauge.key, level, gauge.highest, end))
        self.events += together(follower_steps)

    def follow_routine(self, end: int, stop_when_short: bool, stages: Sequence[Stage] = ()) -> None:
        """Go on to the minute `end`, sleeping and eating by the routine.

        `stages` are the legs of the journey, if it follows routes. With `stop_when_short`, the
        march ends early, at the first meal that the supplies can't cover.
        Within one minute the ticks come first, then an arrival, then meals.
        """
        band = self._state.band
        night = band.routine.get("sleep")
        meals = self._state.ruleset.meals
        # Every stage departs either now or at a halt, so the loop below meets each departure.
        departures = {stage.departs: stage for stage in stages}
        arrivals = {stage.arrives: stage for stage in stages}
        was_asleep = False
        is_marching = False  # True on a short stage, which is walked with no sleep, even by night
        for halt in _halts(self.clock, end, hours_of(band), arrivals):
            if stage := departures.get(self.clock):
                self._sources = ()
                self._set_pace(stage.road.paces)
                is_marching = stage.is_all_marching

            is_asleep = within(self.clock, night) and not is_marching
            if is_asleep and not was_asleep and self._levels:  # and there is someone to sleep
                self.events.append(NightBegan(self.clock))
            was_asleep = is_asleep
            self._go_on_to(halt, is_asleep, meals)

            if stage := arrivals.get(halt):
                self._arrive(stage.road.to)
                is_marching = False

            self._eat_and_use(band, meals, is_forced=not stop_when_short)
            if self.shortages and stop_when_short:
                return

    def _go_on_to(self, halt: int, is_asleep: bool, meals: Mapping[str, Gauge]) -> None:
        """Run the timers until that minute, and explain any gauge that falls below 0 meanwhile."""
        first_tick = len(self.events)
        self.advance(halt, sleepers=self._levels if is_asleep else ())
        ticks = self.events[first_tick:]
        for gauge in meals.values():
            self._explain_going_without(gauge, ticks)

    def _eat_and_use(self, band: Band, meals: Mapping[str, Gauge], is_forced: bool) -> None:
        """Take the meals, and use up the things, that the routine has at this hour of the day."""
        hour = self.clock % DAY
        for meal, gauge in meals.items():
            if hour in band.routine.get(meal, ()):
                self._meal(gauge, is_forced)
        for thing, use in band.uses.items():
            if hour in use.hours and thing not in self._sources:
                self._use(thing, use.count)

    def _arrive(self, place: Id) -> None:
        """Reach a place. At a source, everyone has their fill, and the stock is filled too."""
        sources = self._state.topics[place].sources
        self._sources = sources
        self._set_pace(paces={})  # at a place, no road's paces apply
        for gauge in self._state.ruleset.meals.values():
            if self._is_free(gauge):
                self._fill_everyone(gauge)
        for supply, full in full_measures(self._state.band, sources).items():
            held = self.larder.stock.get(supply, 0)
            if supply in sources and held < full:
                self.larder.stock[supply] = full
                self.events.append(Refilled(supply, held, full, self.clock))

    def _fill_everyone(self, gauge: Gauge) -> None:
        """Bring that gauge to its top for free, except for followers who feed themselves."""
        key = gauge.key
        follower_steps: list[GaugeStep] = []
        for who, levels in self._levels.items():
            if levels[key] >= gauge.highest:
                continue
            if who not in self._followers:
                self.events.append(free_meal(who, key, levels[key], gauge.highest, self.clock))
                levels[key] = gauge.highest
            elif self._followers[who].get(key, 1):  # an appetite of 0 means that they need none
                follower_steps.append((who, key, levels[key], gauge.highest, self.clock))
                levels[key] = gauge.highest
        self.events += together(follower_steps)

    def _is_free(self, gauge: Gauge) -> bool:
        """Is there a source here of anything that restores that gauge?"""
        return any(name in self._sources for name in (gauge.supply_key, *self.menus[gauge.key]))

    def _explain_going_without(self, gauge: Gauge, ticks: Sequence[TimedEvent]) -> None:
        """Log why those ticks took a gauge below 0, if the band still had its supply.

        It is logged only once for each gauge.
        """
        fall = _first_below_zero(gauge, ticks)
        if fall is None or gauge.key in self._explained:
            return
        menu = self.menus[gauge.key]
        left = self.larder.shared(menu) if menu else None
        if left == 0:  # it ran out, which needs no explaining
            return
        band = self._state.band
        why: Want
        if gauge.meal not in band.routine:
            why = "no_meal"  # the routine has no such meal
        elif left and left < len(self._levels):
            why = "shares"  # too little is left to give everyone a share
        elif gauge.meal in band.meal_limits:
            why = "limit"  # they are on short rations
        else:
            why = "few_meals"  # the meals are too far apart
        self._explained.add(gauge.key)
        self.events.append(WentWithout(gauge.key, why, fall.at))

    def _meal(self, gauge: Gauge, is_forced: bool) -> None:
        """Serve a meal, in rounds of one point to all who are not full.

        Those with food of their own eat that. The others eat from what is shared, but only if it
        covers them all. If it can't cover the first round and the journey is forced, it feeds the
        player characters, provided that all can eat, then as many followers as it can.
        """
        is_free = self._is_free(gauge)
        menu = [] if is_free else self.menus[gauge.key]
        for rounds_served in range(rounds_of(self._state, gauge)):
            players, followers = self._diners(
                gauge, menu, is_first_round=rounds_served == 0, is_forced=is_forced
            )
            if not (players or followers):
                return
            for who in players:
                self._serve_player(who, gauge.key, menu, is_free)
            if followers:
                self._serve_followers(followers, gauge.key, menu)

    def _diners(
        self, gauge: Gauge, menu: list[str], is_first_round: bool, is_forced: bool
    ) -> tuple[list[CharacterId], dict[CharacterId, int]]:
        """Return who is served in this round: player characters, and followers with appetites.

        If what is shared can't cover a meal's first round, a shortage is logged.
        """
        players, followers = self._hungry(gauge)
        sharing = [who for who in players if not self.larder.carried(who, menu)]
        needed = len(sharing) + sum(followers.values())
        left = self.larder.shared(menu)
        if not menu or left >= needed:  # with no menu, the meal takes nothing
            return players, followers
        if is_first_round:
            self._log_shortage(gauge.supply_key or "", needed, left)
            if is_forced and left >= len(sharing):
                return players, covered_by(followers, left - len(sharing))
        with_their_own = [who for who in players if who not in sharing]
        return with_their_own, {}

    def _hungry(self, gauge: Gauge) -> tuple[list[CharacterId], dict[CharacterId, int]]:
        """Return the player characters who are not full; and such followers, with appetites."""
        key = gauge.key
        players = []
        followers = {}
        for who, levels in self._levels.items():
            if levels[key] >= gauge.highest:
                continue
            if who not in self._followers:
                players.append(who)
            elif appetite := self._followers[who].get(key, 1):
                followers[who] = appetite
        return players, followers

    def _serve_player(self, who: CharacterId, key: str, menu: list[str], is_free: bool) -> None:
        """Give a player character one point of the gauge with that key."""
        before = self._levels[who][key]
        after = before + 1
        self._levels[who][key] = after
        if is_free:
            self.events.append(free_meal(who, key, before, after, self.clock))
        elif served := self.larder.serve(who, key, before, points=1, menu=menu, at=self.clock):
            self.events += served
        else:  # the GM has never stocked this supply, so meals take nothing
            meal = MealTaken(who, key, before, after, self.clock, supply=None, used=0, left=0)
            self.events.append(meal)

    def _serve_followers(
        self, appetites: dict[CharacterId, int], key: str, menu: list[str]
    ) -> None:
        """Give each of those followers one point, and take what it costs from what is shared."""
        steps: list[GaugeStep] = []
        for who in appetites:
            before = self._levels[who][key]
            self._levels[who][key] = before + 1
            steps.append((who, key, before, before + 1, self.clock))
        self.events += together(steps)
        self.events += self.larder.draw(menu, sum(appetites.values()), self.clock, key)

    def _use(self, thing: str, count: int) -> None:
        """Use up that many of a thing, such as torches. If there are too few, use none."""
        left = self.larder.shared([thing])
        if left < count:
            self._log_shortage(thing, count, left)
        else:
            self.events += self.larder.draw([thing], count, self.clock)

    def _log_shortage(self, supply: str, needed: int, left: int) -> None:
        """Log that there was too little of a supply."""
        missed = MealMissed(supply, needed, left, self.clock)
        self.shortages.append(missed)
        self.events.append(missed)


def _first_below_zero(gauge: Gauge, events: Sequence[TimedEvent]) -> GaugeTicked | None:
    """Return the first tick that leaves that gauge below 0 for a player character."""
    for event in events:
        if isinstance(event, GaugeTicked) and event.gauge == gauge.key and event.after < 0:
            return event
    return None


def _timers_of(
    state: State, character: Character, asleep: bool, paces: Mapping[str, int] | None
) -> list[Timer]:
    """Return the timers that run for a character. In sleep, a gauge that it restores won't tick."""
    timers = []
    for gauge in state.ruleset.gauges:
        if asleep and gauge.sleep and is_felt(character, gauge):
            name = state.ruleset.rest_timer(gauge)
            timers.append(Timer(name, state.period(name), gauge, restores=True))
        elif period := period_of(state, character, gauge, paces):
            timers.append(Timer(gauge.key, period, gauge))
    return timers


def hours_of(band: Band) -> list[int]:
    """Return the minutes of the day at which the band's routine does anything, in order."""
    hours: set[int] = set()
    for hours_of_a_part in band.routine.values():
        hours.update(hours_of_a_part)
    for use in band.uses.values():
        hours.update(use.hours)
    return sorted(hours)


def _halts(start: int, end: int, hours: list[int], arrivals: Collection[int]) -> Iterator[int]:
    """Yield each of the routine's hours and each arrival, in order and once each, then `end`."""
    arrivals_on_the_way = (minute for minute in arrivals if minute < end)
    for halt, _duplicates in groupby(merge(_routine_halts(start, end, hours), arrivals_on_the_way)):
        yield halt


def _routine_halts(start: int, end: int, hours: list[int]) -> Iterator[int]:
    """Yield each minute after `start` at which the clock reaches one of those hours, then `end`."""
    for midnight in range(start - start % DAY, end, DAY):
        for hour in hours:  # each is in minutes after midnight
            if start < midnight + hour < end:
                yield midnight + hour
    if end > start:
        yield end
