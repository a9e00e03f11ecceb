"""Reading a ruleset's TOML file as house rules, for a campaign that is already under way.

Most house rules are *gauges*: values that run low with time, such as hunger or cold. The *standard*
gauges are those that every campaign has. The same file may be edited and imported again, and a key
that was deleted from it then goes back to its default.

`Keys` wraps one table of the parsed file: `part` reads a table within it, and `wrong` builds the
refusal for a bad key.

`bare` drops case and accents.
"""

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

# The fields of a `Gauge` that a file's key sets. Any other key sets the field of the same name.
_FIELDS_BY_KEY = {"range": ["lowest", "highest", "start"]}


def house_rules(keys: Keys, state: State) -> Import:
    """Read what the file adds. It builds on the campaign's own ruleset, whatever its `base`."""
    ruleset = state.ruleset
    _check_can_be_imported(keys, ruleset)
    reset_gauges = tuple(_before_this_file(gauge, keys, state) for gauge in ruleset.gauges)
    added = additions(keys, attrs.evolve(ruleset, gauges=reset_gauges), ruleset.traits)
    check_words_are_free(keys, state, added.gauges)
    # Every game builds on the "survival" ruleset, so that base suits any campaign.
    is_another_game = keys.maybe("base", str) not in (None, ruleset.base, "survival")

    gauges = [_with_the_known_supply(gauge, state) for gauge in added.gauges]
    # A standard gauge that the file used to change, and no longer mentions, goes back as it was.
    unmentioned = standard_gauges().keys() - added.given.keys()
    for gauge in reset_gauges:
        was_changed_by_the_reset = gauge not in ruleset.gauges
        if gauge.key in unmentioned and was_changed_by_the_reset:
            gauges.append(gauge)
    left_out = ("base",) if is_another_game else ()  # what the file holds that is not imported
    return attrs.evolve(added, gauges=tuple(gauges), left_out=left_out, file=keys.file)


def _check_can_be_imported(keys: Keys, ruleset: Ruleset) -> None:
    """Refuse a file that would change the traits or the dice, or that holds nothing."""
    unchanged = _("what the campaign has, since an import can't change it")
    if any(ruleset.traits.get(name) != nature for name, nature in traits_of(keys).items()):
        raise keys.wrong("traits", unchanged)
    if "dice" in keys and dice_of_file(keys.part("dice")) != ruleset.dice:
        raise keys.wrong("dice", unchanged)
    if all(key in ("title", "base") for key in keys):
        raise mistake(keys.file, "", _("something to import, such as `[gauges.cold]`"))


def _with_the_known_supply(gauge: Gauge, state: State) -> Gauge:
    """Spell the supply that restores a gauge as the party does, if it already has that thing."""
    supply = gauge.supply_key
    if not supply:
        return gauge
    # `gauge.supply` has the supply's name in each language. The English one serves as its key.
    return attrs.evolve(gauge, supply=gauge.supply | {"en": known_thing(state, supply) or supply})


def _before_this_file(gauge: Gauge, keys: Keys, state: State) -> Gauge:
    """Return the gauge with all that this file gave it last time put back to the default.

    So if the file once set hunger's `every`, and that line is now deleted, hunger gets its usual
    period back. A gauge of the GM's own that the file no longer mentions is left as it is.
    """
    standard = standard_gauges().get(gauge.key)
    if not standard and not _is_in_the_file(gauge, keys):
        return gauge
    default = standard or new_gauge(gauge.key)
    fields = _fields_given(gauge, keys.file, state, is_standard=bool(standard))
    reset = {field: getattr(default, field) for field in fields}
    lowest = reset.get("lowest", gauge.lowest)
    highest = reset.get("highest", gauge.highest)
    start = reset.get("start", gauge.start)
    if "start" in reset and not standard:
        start = highest  # by default, a gauge of the GM's own starts full
    reset["start"] = max(lowest, min(highest, start))  # a gauge must start within its range
    return attrs.evolve(gauge, **reset)


def _is_in_the_file(gauge: Gauge, keys: Keys) -> bool:
    """Does the file have a table such as `[gauges.cold]` for it, whatever the case and accents?"""
    return bool(same(gauge.key, keys.part("gauges").values))


def _fields_given(gauge: Gauge, file: str, state: State, is_standard: bool) -> set[str]:
    """Name the fields of a gauge that this file set when it was last imported.

    For a gauge of the GM's own that no file is known to have given, that is all of them.
    """
    # For each file, `state.imports` has the gauges that it gave, each with the keys that it set.
    is_from_a_file = any(gauge.key in gauges for gauges in state.imports.values())
    if not is_standard and not is_from_a_file:
        return set(attrs.fields_dict(Gauge))
    fields = set()
    for key in state.imports.get(bare(file), {}).get(gauge.key, ()):
        fields.update(_FIELDS_BY_KEY.get(key, [key]))
    return fields
