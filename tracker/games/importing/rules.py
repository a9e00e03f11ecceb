"""Bringing what a file held into a campaign under way: house rules, a calendar or random tables.

A *gauge* is a value that runs low with time, such as hunger, and a *track* is a kind of hit points.
The *routine* is the hours at which the party eats, drinks and sleeps by itself.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `bare` drops case and accents.
"""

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
    """All that was read from a file, so that the file is never needed again."""

    gauges: tuple[Gauge, ...] = ()
    tracks: tuple[Track, ...] = ()
    settings: dict[str, int | str] = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)  # minutes of the day, for "eat" and so on
    calendar: Calendar | None = None
    tables: tuple[RandomTable, ...] = ()
    left_out: tuple[str, ...] = ()  # codes for what the file held that Veillée does not take
    file: str = ""  # its name, if it is a ruleset
    given: dict[str, tuple[str, ...]] = Factory(dict)  # by gauge: the keys that the file sets
    # True if the campaign keeps today's date under a new calendar, and a meal keeps its hours when
    # its verb is renamed. It is False only in requests stored by 0.2.0, which did neither.
    follows_on: bool = True

    for_the_gm_alone = True
    is_play = False


@stored_request("remove_gauge")
@frozen
class RemoveGauge(Request):
    gauge: str

    is_play = False


def laid_over(ruleset: Ruleset, added: Import) -> Ruleset:
    """Return the ruleset with these additions.

    A gauge or a track replaces the one of the same key. A gauge's two periods (the time that takes
    a point from it, and the sleep that gives one back) become settings, which `rule` can change.
    """
    gauges = {gauge.key: gauge for gauge in (*ruleset.gauges, *added.gauges)}
    tracks = {track.key: track for track in (*ruleset.tracks, *added.tracks)}
    new = attrs.evolve(ruleset, gauges=tuple(gauges.values()), tracks=tuple(tracks.values()))

    stale = _periods_now_gone(added.gauges)
    kept = {name: value for name, value in ruleset.settings.items() if name not in stale}
    falls = {gauge.key: gauge.every for gauge in added.gauges if gauge.every}
    sleeps = _sleep_settings(before=ruleset, after=new, imported=added.gauges)
    return attrs.evolve(new, settings={**kept, **falls, **sleeps, **added.settings})


def _periods_now_gone(imported: tuple[Gauge, ...]) -> set[str]:
    """Name the settings, such as `cold` and `cold_sleep`, for periods that these gauges lack."""
    never_fall = {gauge.key for gauge in imported if not gauge.every}
    never_rest = {f"{gauge.key}_sleep" for gauge in imported if not gauge.sleep}
    return never_fall | never_rest


def _sleep_settings(before: Ruleset, after: Ruleset, imported: tuple[Gauge, ...]) -> dict[str, int]:
    """Return the settings to write for the minutes of sleep that give a gauge a point back.

    The first gauge that sleep restores has the setting `sleep`, and any other has one such as
    `cold_sleep`. So an import may give a new name to the setting of a gauge that it does not touch.
    """
    settings = {}
    for gauge in after.gauges:
        if not gauge.sleep:
            continue
        name = after.rest_timer(gauge)
        if gauge in imported or name not in before.settings:
            settings[name] = gauge.sleep
    return settings


@decides
def bring_in(state: State, request: Import, dice: Dice) -> Outcomes:
    """Apply an import: its rules, then its routine, its calendar and its tables."""
    ruleset = laid_over(state.ruleset, request)
    _check_limits(state, request, ruleset)
    if ruleset != state.ruleset:
        yield RulesetChanged(ruleset, _changed_parts(state.ruleset, ruleset))
    yield from _update_settings(state, request, ruleset, dice)
    yield from _update_sheets(state, ruleset)
    if request.follows_on:
        yield from _update_routine(state, ruleset)
    for part, hours in request.routine.items():
        yield from set_routine(state, SetRoutine(part, hours), dice)
    yield from _record_what_it_gave(state, request)
    if request.calendar and request.follows_on:
        yield from change_calendar(state, anchored(state, request.calendar))
    elif request.calendar:
        today = state.clock // DAY + 1
        yield CalendarSet(attrs.evolve(request.calendar, on_day=today))
    for table in request.tables:
        earlier = state.tables.get(bare(table.name))
        replaces = request.follows_on and earlier is not None and earlier != table
        yield TableImported(table, replaces)
    if request.left_out:
        yield LeftOut(request.left_out)


def _check_limits(state: State, request: Import, ruleset: Ruleset) -> None:
    if len(ruleset.gauges) > limits.GAUGES:
        raise Impossible(AgainstImport.TOO_MANY_GAUGES(n=limits.GAUGES))
    table_names = set(state.tables) | {bare(table.name) for table in request.tables}
    if len(table_names) > limits.TABLES:
        raise Impossible(AgainstImport.TOO_MANY_TABLES(n=limits.TABLES))


def _changed_parts(before: Ruleset, after: Ruleset) -> tuple[str, ...]:
    """List the keys of the gauges and tracks that are new or different."""
    gauges = [gauge.key for gauge in after.gauges if gauge not in before.gauges]
    tracks = [track.key for track in after.tracks if track not in before.tracks]
    return (*gauges, *tracks)


def _update_settings(state: State, request: Import, ruleset: Ruleset, dice: Dice) -> Outcomes:
    """Change each setting that the file gives, or whose default it changes, as `rule` would."""
    for name, value in ruleset.settings.items():
        if name not in state.settings:  # it is new, so there is no earlier value to change
            continue
        if name in request.settings or value != state.ruleset.settings[name]:
            yield from change_rule(state, ChangeRule(name, value), dice)


def _update_sheets(state: State, ruleset: Ruleset) -> Outcomes:
    """Bring each sheet into line with the new ruleset.

    A new gauge starts now, and a value outside a changed range is brought within it. Hit points
    that can be worked out are given to whoever has none.
    """
    for character in state.characters.values():
        for gauge in ruleset.gauges:
            # A follower (a hireling or a mule, say) has only the gauges that a meal restores.
            has_this_gauge = character.player or (character.follower and gauge.meal)
            if not has_this_gauge:
                continue
            value = character.gauges.get(gauge.key)
            fitted = gauge.start if value is None else max(gauge.lowest, min(gauge.highest, value))
            if fitted != value:
                yield GaugeBegan(character.id, gauge.key, fitted)
        for track, maximum in maxima(ruleset, character.traits).items():
            if track not in character.numbers:
                yield MaximumChanged(
                    character.id, track, before=None, after=maximum, current=maximum
                )


def _update_routine(state: State, ruleset: Ruleset) -> Outcomes:
    """Move a meal's hours to its new verb if that is renamed, and end them if it is gone."""
    band = state.band
    renamed = {}
    for old_verb, gauge in state.ruleset.meals.items():
        new_verb = ruleset.gauge(gauge.key).meal
        if new_verb != old_verb and old_verb in band.routine:
            renamed[old_verb] = new_verb
    # All the old verbs are cleared first, in case one of them is another meal's new verb.
    for old_verb in renamed:
        yield RoutineSet(old_verb, ())
    for old_verb, new_verb in renamed.items():
        if new_verb:
            yield RoutineSet(new_verb, band.routine[old_verb], band.meal_limits.get(old_verb))


def _record_what_it_gave(state: State, request: Import) -> Outcomes:
    """Record the keys that a ruleset's file wrote, so that its next import sees what is gone."""
    earlier = state.imports.get(bare(request.file), {})
    dropped = tuple(key for key in earlier if key not in (*request.given, *STANDARD_GAUGES))
    if request.file and (dropped or request.given != earlier):
        yield GaugesGiven(request.file, request.given, dropped)


@decides
def remove_gauge(state: State, request: RemoveGauge, dice: Dice) -> Outcomes:
    """Take a gauge off every sheet, and its meal out of the routine."""
    gauge = gauge_of(state, request.gauge)
    if gauge.key in STANDARD_GAUGES:
        raise Impossible(AgainstImport.STANDARD_GAUGE(term=gauge.key))
    if gauge.meal and gauge.meal in state.band.routine:
        yield RoutineSet(gauge.meal, ())
    yield GaugeRemoved(gauge)
