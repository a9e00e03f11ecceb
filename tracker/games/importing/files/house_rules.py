"""A ruleset's file, laid over a campaign that may have read it before."""

import attrs

from events.ruleset import Gauge, Ruleset
from replay.spelling import bare
from replay.state import State
from tracker.features.gear.packs import known_thing
from tracker.games.importing.files.keys import Keys, mistake
from tracker.games.importing.files.ruleset_file import (
    additions,
    check_words_are_free,
    dice_of_file,
    new_gauge,
    traits_of,
)
from tracker.games.importing.rules import Import
from tracker.games.rulesets import standard_gauges
from tracker.i18n import _
from tracker.text import same

_FIELDS = {"range": ["lowest", "highest", "start"]}  # of a gauge, where they are not its file's key


def house_rules(keys: Keys, state: State) -> Import:
    """It builds on the campaign's own ruleset, whatever its `base`."""
    ruleset, unchanged = state.ruleset, _("what the campaign has, since an import can't change it")
    if not traits_of(keys).items() <= ruleset.traits.items():
        raise keys.wrong("traits", unchanged)
    if "dice" in keys and dice_of_file(keys.part("dice")) != ruleset.dice:
        raise keys.wrong("dice", unchanged)
    if not keys.values.keys() - {"title", "base"}:
        raise mistake(keys.file, "", _("something to import, such as `[gauges.cold]`"))
    without = _less_what_the_file_gave(keys, state)
    added = additions(keys, without, ruleset.traits)
    check_words_are_free(keys, state, added.gauges)
    gauges = (  # a supply that the party already has keeps its spelling
        attrs.evolve(gauge, supply=gauge.supply | {"en": known_thing(state, supply) or supply})
        if (supply := gauge.supply_key)
        else gauge
        for gauge in added.gauges
    )
    is_another_game = keys.maybe("base", str) not in (None, ruleset.base, "survival")
    unwritten = standard_gauges().keys() - added.given.keys()
    reverted = (g for g in without.gauges if g.key in unwritten and g not in ruleset.gauges)
    return attrs.evolve(
        added, gauges=(*gauges, *reverted), left_out=("base",) * is_another_game, file=keys.file
    )


def _less_what_the_file_gave(keys: Keys, state: State) -> Ruleset:
    """The ruleset with those keys back at their defaults, so that one which is deleted is gone."""
    standard, gauges = standard_gauges(), []
    for gauge in state.ruleset.gauges:
        blank = standard.get(gauge.key) or new_gauge(gauge.key)
        given = state.imports.get(bare(keys.file), {}).get(gauge.key, ())
        fields = {field for key in given for field in _FIELDS.get(key, [key])}
        is_from_a_file = any(gauge.key in each for each in state.imports.values())
        if gauge.key not in standard and not is_from_a_file:
            fields = set(attrs.fields_dict(Gauge))  # no file is known to have given it
        is_written = gauge.key in standard or same(gauge.key, keys.part("gauges").values)
        reset = {field: getattr(blank, field) for field in fields} if is_written else {}
        lowest, highest = (reset.get(end, getattr(gauge, end)) for end in ("lowest", "highest"))
        start = reset.get("start", gauge.start)
        if "start" in reset and gauge.key not in standard:
            start = highest
        gauges.append(attrs.evolve(gauge, **reset | {"start": max(lowest, min(highest, start))}))
    return attrs.evolve(state.ruleset, gauges=tuple(gauges))
