"""Bringing what a file held into a campaign under way."""

import attrs
from attrs import Factory, frozen

from events.base import DAY
from events.calendar import Calendar, CalendarSet
from events.importing import GaugeBegan, LeftOut, RulesetChanged
from events.ruleset import Gauge, Ruleset, Track
from events.tables import RandomTable, TableImported
from events.vigueur import MaximumChanged
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored
from tracker.features.frame.rules import ChangeRule, change_rule
from tracker.features.travel.rules import SetRoutine, set_routine
from tracker.features.vigueur.rules import maxima


class Against(Code):
    TOO_MANY_GAUGES = "too_many_gauges"
    TOO_MANY_TABLES = "too_many_tables"


@stored("import")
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

    for_the_gm_alone = True
    is_play = False


def laid_over(ruleset: Ruleset, added: Import) -> Ruleset:
    """A gauge or a track replaces the one of its key, and a gauge's periods become settings."""
    gauges = {gauge.key: gauge for gauge in (*ruleset.gauges, *added.gauges)}
    tracks = {track.key: track for track in (*ruleset.tracks, *added.tracks)}
    new = attrs.evolve(ruleset, gauges=tuple(gauges.values()), tracks=tuple(tracks.values()))
    periods: dict[str, int | str] = {
        gauge.key: gauge.every for gauge in added.gauges if gauge.every
    }
    periods |= {
        new.rest_timer(gauge): gauge.sleep
        for gauge in new.gauges
        if gauge.sleep and (gauge in added.gauges or new.rest_timer(gauge) not in ruleset.settings)
    }
    return attrs.evolve(new, settings=ruleset.settings | periods | added.settings)


@decides(Import)
def bring_in(state: State, request: Import, dice: Dice) -> Outcomes:
    was, now = state.ruleset, laid_over(state.ruleset, request)
    if len(now.gauges) > limits.GAUGES:
        raise Impossible(Against.TOO_MANY_GAUGES(n=limits.GAUGES))
    if len({*state.tables, *(bare(table.name) for table in request.tables)}) > limits.TABLES:
        raise Impossible(Against.TOO_MANY_TABLES(n=limits.TABLES))
    if now != was:
        changed = [gauge.key for gauge in now.gauges if gauge not in was.gauges]
        yield RulesetChanged(now, (*changed, *(t.key for t in now.tracks if t not in was.tracks)))
    for name, value in now.settings.items():
        if name in state.settings and (name in request.settings or value != was.settings[name]):
            yield from change_rule(state, ChangeRule(name, value), dice)
    yield from _sheets_follow(state, now)
    for part, hours in request.routine.items():
        yield from set_routine(state, SetRoutine(part, hours), dice)
    if request.calendar:
        yield CalendarSet(attrs.evolve(request.calendar, on_day=state.clock // DAY + 1))
    yield from map(TableImported, request.tables)
    if request.left_out:
        yield LeftOut(request.left_out)


def _sheets_follow(state: State, ruleset: Ruleset) -> Outcomes:
    """A new gauge starts now. Hit points that can be worked out are given to whoever has none."""
    for character in state.characters.values():
        for gauge in ruleset.gauges if character.player else ():
            value = character.gauges.get(gauge.key)
            if value is None or not gauge.lowest <= value <= gauge.highest:
                held = (
                    gauge.start if value is None else max(gauge.lowest, min(gauge.highest, value))
                )
                yield GaugeBegan(character.id, gauge.key, held)
        for track, maximum in maxima(ruleset, character.traits).items():
            if track not in character.numbers:
                yield MaximumChanged(character.id, track, None, maximum, maximum)
