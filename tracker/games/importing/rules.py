"""Bringing what a file held into a campaign under way."""

import attrs
from attrs import Factory, frozen

from events.base import DAY
from events.calendar import Calendar, CalendarSet
from events.importing import GaugeBegan, GaugeRemoved, GaugesGiven, LeftOut, RulesetChanged
from events.ruleset import Gauge, Ruleset, Track
from events.tables import RandomTable, TableImported
from events.travel import RoutineSet
from events.vigueur import MaximumChanged
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored_request
from tracker.features.calendar.rules import anchored, change_calendar
from tracker.features.frame.rules import ChangeRule, change_rule
from tracker.features.game import gauge_of
from tracker.features.travel.rules import SetRoutine, set_routine
from tracker.features.vigueur.rules import maxima

STANDARD_GAUGES = ("hunger", "thirst", "fatigue", "morale")  # which every campaign has


class AgainstImport(Code):
    TOO_MANY_GAUGES = "too_many_gauges"
    TOO_MANY_TABLES = "too_many_tables"
    STANDARD_GAUGE = "standard_gauge"


@stored_request("import", version=2)
@frozen
class Import(Request):
    """All that was read, so that the file is never needed again."""

    gauges: tuple[Gauge, ...] = ()
    tracks: tuple[Track, ...] = ()
    settings: dict[str, int | str] = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)
    calendar: Calendar | None = None
    tables: tuple[RandomTable, ...] = ()
    left_out: tuple[str, ...] = ()
    file: str = ""  # for a ruleset: its name, and the keys that it wrote for each gauge
    given: dict[str, tuple[str, ...]] = Factory(dict)
    # It keeps today's date, and a renamed verb's routine. Those stored by 0.2.0 did neither.
    follows_on: bool = True

    for_the_gm_alone = True
    is_play = False


@stored_request("remove_gauge")
@frozen
class RemoveGauge(Request):
    gauge: str

    is_play = False


def laid_over(ruleset: Ruleset, added: Import) -> Ruleset:
    """A gauge or a track replaces the one of its key, and a gauge's periods become settings."""
    gauges = {gauge.key: gauge for gauge in (*ruleset.gauges, *added.gauges)}
    tracks = {track.key: track for track in (*ruleset.tracks, *added.tracks)}
    new = attrs.evolve(ruleset, gauges=tuple(gauges.values()), tracks=tuple(tracks.values()))
    periods: dict[str, int | str] = {g.key: g.every for g in added.gauges if g.every}
    periods |= {
        new.rest_timer(gauge): gauge.sleep
        for gauge in new.gauges
        if gauge.sleep and (gauge in added.gauges or new.rest_timer(gauge) not in ruleset.settings)
    }
    stale = {gauge.key for gauge in added.gauges if not gauge.every}
    stale |= {f"{gauge.key}_sleep" for gauge in added.gauges if not gauge.sleep}
    kept = {name: value for name, value in ruleset.settings.items() if name not in stale}
    return attrs.evolve(new, settings=kept | periods | added.settings)


@decides
def bring_in(state: State, request: Import, dice: Dice) -> Outcomes:
    was, now = state.ruleset, laid_over(state.ruleset, request)
    if len(now.gauges) > limits.GAUGES:
        raise Impossible(AgainstImport.TOO_MANY_GAUGES(n=limits.GAUGES))
    if len({*state.tables, *(bare(table.name) for table in request.tables)}) > limits.TABLES:
        raise Impossible(AgainstImport.TOO_MANY_TABLES(n=limits.TABLES))
    if now != was:
        changed = [gauge.key for gauge in now.gauges if gauge not in was.gauges]
        yield RulesetChanged(now, (*changed, *(t.key for t in now.tracks if t not in was.tracks)))
    for name, value in now.settings.items():
        if name in state.settings and (name in request.settings or value != was.settings[name]):
            yield from change_rule(state, ChangeRule(name, value), dice)
    yield from _sheets_follow(state, now)
    yield from _routine_follows(state, now) if request.follows_on else ()
    for part, hours in request.routine.items():
        yield from set_routine(state, SetRoutine(part, hours), dice)
    earlier = state.imports.get(bare(request.file), {})
    dropped = tuple(key for key in earlier if key not in (*request.given, *STANDARD_GAUGES))
    if request.file and (dropped or request.given != earlier):
        yield GaugesGiven(request.file, request.given, dropped)
    if request.calendar and request.follows_on:
        yield from change_calendar(state, anchored(state, request.calendar))
    elif request.calendar:
        yield CalendarSet(attrs.evolve(request.calendar, on_day=state.clock // DAY + 1))
    for table in request.tables:
        replaces = request.follows_on and state.tables.get(bare(table.name), table) != table
        yield TableImported(table, replaces)
    if request.left_out:
        yield LeftOut(request.left_out)


def _routine_follows(state: State, ruleset: Ruleset) -> Outcomes:
    """Its hours go with a verb that is renamed, and end with one that is gone."""
    verbs = ((meal, ruleset.gauge(gauge.key).meal) for meal, gauge in state.ruleset.meals.items())
    renamed = {old: new for old, new in verbs if old != new and old in state.band.routine}
    yield from (RoutineSet(old, ()) for old in renamed)
    for old, new in renamed.items():
        if new:
            yield RoutineSet(new, state.band.routine[old], state.band.meal_limits.get(old))


@decides
def remove_gauge(state: State, request: RemoveGauge, dice: Dice) -> Outcomes:
    gauge = gauge_of(state, request.gauge)
    if gauge.key in STANDARD_GAUGES:
        raise Impossible(AgainstImport.STANDARD_GAUGE(term=gauge.key))
    if gauge.meal in state.band.routine:
        yield RoutineSet(gauge.meal or "", ())
    yield GaugeRemoved(gauge)


def _sheets_follow(state: State, ruleset: Ruleset) -> Outcomes:
    """A new gauge starts now. Hit points that can be worked out are given to whoever has none."""
    for character in state.characters.values():
        for gauge in (
            g for g in ruleset.gauges if character.player or (character.follower and g.meal)
        ):
            value = character.gauges.get(gauge.key)
            held = gauge.start if value is None else max(gauge.lowest, min(gauge.highest, value))
            if held != value:
                yield GaugeBegan(character.id, gauge.key, held)
        for track, maximum in maxima(ruleset, character.traits).items():
            if track not in character.numbers:
                yield MaximumChanged(character.id, track, None, maximum, maximum)
